"""A ruleset taught in a few short lessons, for How to play and the terminal."""

from crownlands.core.prose import Sentence, a, counted, sentence, title
from crownlands.games.colonise.engine.ruleset import Rules
from crownlands.games.colonise.presentation import words
from crownlands.games.colonise.presentation.mechanics import Mechanics

_LESSONS = {
    "Begin": "{faction}Pick one Province. It gets a free {first}. Each turn you collect income and "
    "a die is rolled. Then do as much as you can pay for, in any order, and end the turn.",
    "Build": "Each Province pays {tax} a turn and works on one building at a time. Cheap buildings "
    "that produce soon pay for themselves, so start one wherever you can.",
    "Grow": "Summon a Settler{at_home}. Next turn, move it to unclaimed land. The turn after, "
    "settle. {pace}",
    "Fight": "Move into a rival army, and the side with more {compare:*}{bonuses} wins, with no "
    "dice{unhurt}. A beaten defender is destroyed. A beaten invader loses {loss} and runs."
    "{toll}",
    "Besiege": "Enter a rival’s Province with more {attack:*} than it has defence, and stay. It is "
    "yours after {fortified}, or {open} if it has no defence. The owner can drive you off by "
    "battle.",
}
_FURTHER_LESSONS = {
    "upkeep": (
        "Supply",
        "After your income you pay your units’ {upkeep:*}. If you cannot pay it all, {desertion}.",
    ),
    "speed": (
        "Hurry",
        "A party crosses as many borders as the {speed:*} of its slowest troop or Settler. It can "
        "pass only through your own or unclaimed land{smooth}, where nobody bars the way.",
    ),
    "garrisons": (
        "Clear",
        "A {garrison:*} guards some unclaimed land. It never moves. Beat it in battle and it is "
        "gone for good; then a Settler can claim the land.",
    ),
    "teams": (
        "Ally",
        "Seats are dealt in turn to {teams:*}. Allies never fight each other and share nothing, "
        "but may drive off each other’s besiegers. A team wins together.",
    ),
}
"""The heading and text of the lesson for a mechanic, by its name in `Mechanics`."""


def basic(rules: Rules, uses: Mechanics, homes: str) -> dict[str, Sentence]:
    """The lessons of every ruleset, by heading. `homes` names the buildings that summon."""
    toll = share(rules.battle.winner_loss_percent)
    values = {
        "faction": "Choose a faction. " * uses.factions,
        "first": title(rules.setup.building),
        "tax": words.goods(rules.tax),
        "at_home": f" at {a(homes)}" if homes else "",
        "pace": pace(uses),
        "compare": rules.battle.compare,
        "bonuses": ", counting bonuses," * uses.strength_bonuses,
        "unhurt": "" if uses.winner_losses else " and no losses",
        "toll": f" The winner loses {toll} as many troops as the loser." * uses.winner_losses,
        "loss": share(rules.battle.loss_percent),
        "attack": "attack",
        "fortified": counted(rules.siege.fortified_turns, "turn"),
        "open": rules.siege.open_turns,
    }
    return {heading: sentence(text, values) for heading, text in _LESSONS.items()}


def further(rules: Rules, uses: Mechanics) -> dict[str, Sentence]:
    """The lessons of upkeep, speed, garrisons and teams, where they are in use."""
    deserting = f"{share(rules.game.desertion_percent)} of the troops in each army desert"
    values = {
        **{word: word for word in ("upkeep", "speed", "garrison")},
        "desertion": deserting if rules.game.desertion_percent else "the rest is forgiven",
        "smooth": " that is not rough" * uses.rough,
        "teams": counted(rules.game.teams, "team"),
    }
    taught = (lesson for name, lesson in _FURTHER_LESSONS.items() if uses._asdict()[name])
    return {heading: sentence(text, values) for heading, text in taught}


def pace(uses: Mechanics) -> str:
    return f"Every unit crosses one border a turn{', unless it is fast' * uses.speed}."


def share(percent: int) -> str:
    return "half" if percent == 50 else f"{percent}%"
