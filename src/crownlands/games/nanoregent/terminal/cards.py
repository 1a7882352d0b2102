"""Writing one Edict, changing it, and showing its preview."""

from collections.abc import Iterator, Sequence

from crownlands.core.prose import counted, title
from crownlands.core.shapes import Json
from crownlands.games.nanoregent.engine import burning, custom, declaring, outcomes, pools
from crownlands.games.nanoregent.engine.state import WORLD, Points
from crownlands.games.nanoregent.presentation import allocator, deeds, founding, words
from crownlands.games.nanoregent.presentation.allocation import Allocation
from crownlands.games.nanoregent.presentation.preview import Preview
from crownlands.games.nanoregent.terminal.allocation import FORCEFUL, LIKELY, ask_burn, ask_points
from crownlands.games.nanoregent.terminal.designs import Designer
from crownlands.games.nanoregent.terminal.dialogue import Dialogue
from crownlands.terminal.io.answers import Mistyped
from crownlands.terminal.io.menu import MenuItem


class CardWriter:
    """Asks for the next card of a hand: its outcome, its aim, its points and its title."""

    def __init__(self, ui: Dialogue, hand: Sequence[Json], spent: Points) -> None:
        """`spent` is what the hand and the seat's pledges take."""
        self.ui, self.hand, self.spent = ui, hand, spent
        self._designer = Designer(ui, spent)

    def outcomes(self) -> list[MenuItem[str]]:
        """The menu of outcomes. One that is closed says why."""
        listed = [
            MenuItem(
                name,
                title(name) if each.label.startswith("Gain ") else each.label,
                f"{each.effect}; burns {each.price_in_words}",
                [name],
                self.why_closed(name),
            )
            for name, each in self.ui.book.outcomes.items()
        ]
        last = [each for each in listed if outcomes.is_custom(self.ui.rules, each.value)]
        return [*(each for each in listed if each not in last), *self._designer.entries(), *last]

    def write(self) -> Json:
        ui, options = self.ui, self.outcomes()
        open_ = [option.value for option in options if not option.why_not]
        usual = next(name for name in (*self.favourites(), *open_) if name in open_)
        name = ui.prompter.choose("What is it to achieve?", options, usual)
        edict: Json = self._purpose(name) | {"points": {}}
        edict["title"] = edict["title"][: ui.rules.table.title_length].strip()

        def check(points: Points) -> None:
            declaring.check_edict(ui.state, ui.seat, ui.book.edict(edict | {"points": points}))

        target, written = edict.get("target"), ui.book.edict(edict)
        free, price = self._free(target, written.outcome), outcomes.price(ui.state, written)
        declaring.deduct(free, custom.sacrifices(written))
        allocation, deed = Allocation(ui.state, ui.seat, free, {}), deeds.deed_of(edict)
        rival = None if deed and deed.friendly else target
        odds = _odds(ui, burning.fewest_points(price), allocation.most, rival)
        if "changes" in edict:
            suggested = self._designer.suggested(edict, allocation)
        else:
            suggested = allocation.suggested(price, FORCEFUL if target else LIKELY)
        edict["points"] = ask_points(ui, allocation, odds, suggested, check)
        return edict | {"title": _title(ui, edict["title"])}

    def _purpose(self, name: str) -> Json:
        """All of a card but its points, given an outcome's name or a deed's key."""
        ui, deed = self.ui, self.ui.book.deeds.get(name)
        if deed or outcomes.is_custom(ui.rules, name):
            edict = self._designer.deed(deed) if deed else self._designer.anything()
            return edict | {"title": deeds.title(edict, ui.third_person)}
        edict = {"outcome": name, **self.ask_aim(name)}
        if ui.state.outcomes[name].names_aspect:
            ask = new_aspect if name == "create" else _held_aspect
            edict["aspect"] = ask(ui, WORLD if "world" in edict else edict.get("target", ui.seat))
        subject = edict.get("aspect") or ("City" if name == "cities" else title(name))
        return edict | {"title": f"The {subject} Edict"}

    def favourites(self) -> list[str]:
        """The outcomes to suggest, best first: a City or what the next one lacks, then a Stat."""
        country = self.ui.state.countries[self.ui.seat]
        growth = ["cities", "resources"] if outcomes.room_for_city(country) else ["territory"]
        return [*growth, *sorted(country.stats, key=lambda stat: -country.stats[stat])]

    def why_closed(self, name: str) -> str | None:
        state = self.ui.state
        if name == "increase" and not any(map(state.aspects_of, (WORLD, *state.countries))):
            return "There is no Aspect to increase."
        if outcomes.is_custom(state.rules, name):
            return None if self._designer.targets() else "You have too few points left."
        price = outcomes.in_words(self.ui.state.outcomes[name].price)
        return None if self._targets(name) else f"It needs {price}."

    def ask_aim(self, name: str) -> Json:
        """The fields that say what the outcome is aimed at."""
        ui, seats = self.ui, self._targets(name)
        takes, on_country = ui.book.takes(name), name in ("cities", "create", "increase")
        options = [
            MenuItem(seat, "Yourself" if on_country else "Nobody", also=["me"])
            if seat == ui.seat
            else MenuItem(seat, "The world", "its Aspects are open to all", ["world"])
            if seat == WORLD
            else MenuItem(
                seat, ui.third_person.who(seat), _prize(ui, seat, name) if takes else "", [seat]
            )
            for seat in seats
        ]
        question = "Take it from whom?" if takes else "Aimed at whom?"
        # A rival loses nothing by another's Stat or City, so these are aimed only on request.
        harmless = not takes and name not in ("create", "increase", "story")
        target = ui.prompter.choose(question, options, seats[0], obvious=harmless)
        if target == WORLD:
            return {"world": True}
        return {} if target == ui.seat else {"target": target}

    def _free(self, target: str | None, name: str) -> Points:
        return declaring.free_points(self.ui.state, self.ui.seat, target, name, self.spent)

    def _targets(self, name: str) -> list[str]:
        """Those at whom the outcome can be aimed and paid for. The seat itself is no target."""
        state, own, outcome = self.ui.state, self.ui.seat, self.ui.state.outcomes[name]
        targets = {own: ""} | {seat: seat for seat in state.countries if seat != own}
        seats = [
            seat
            for seat, target in targets.items()
            if declaring.affordable(state, self._free(target, name), outcome.price)
            and (outcome.offered is None or outcome.offered(state, own, target, self.hand))
        ]
        worldly = state.rules.aspects.world and outcome.names_aspect
        if worldly and (name == "create" or state.world):
            seats += [WORLD] * declaring.affordable(state, self._free("", name), outcome.price)
        return seats


def amend(ui: Dialogue, edict: Json) -> Json | None:
    """The card with one change, or None to discard it."""
    parts = ("Title", "Text", "What burns", "Discard")
    part = ui.prompter.choose("Change what?", [MenuItem(part, part) for part in parts])
    if part == "Title":
        return edict | {"title": _title(ui, edict["title"])}
    if part == "Text":
        limit = ui.rules.table.text_length
        return edict | {"text": ui.text("Its text?", edict.get("text", ""), limit, "The text")}
    return edict | {"burn": ask_burn(ui, edict["points"])} if part == "What burns" else None


def previews(ui: Dialogue, hand: Sequence[Json]) -> Iterator[str]:
    """A paragraph for each card, on what it would do, with its price and its odds."""
    ahead = ui.state
    for fields in hand:
        if reason := ui.context.refusal(ui.context.move("declare", edicts=[fields])):
            yield f"As things stand it could not be sealed again. {reason}"
        else:
            preview = Preview(ui.book, ui.seat, fields, ahead)
            ahead = preview.after
            yield " ".join(filter(None, _sentences(ui, preview)))


def _sentences(ui: Dialogue, preview: Preview) -> Iterator[str]:
    yield preview.warning(ui.voice)
    if forecast := preview.intended:
        burns, failing = preview.burns(), preview.burns("failure")
        yield f"{forecast.effect(ui.voice)}."
        other = f", or {ui.points(failing)} if it fails" * (failing != burns)
        yield f"It burns {ui.points(burns)}{other}."
        yield f"Unopposed it has a chance of {words.percent(preview.odds())}."
        if rival := preview.defender:
            against = ", ".join(
                f"{words.percent(preview.odds(0, size))} against {size}"
                for size in preview.defences
            )
            yield f"{ui.voice.subject(rival)} may oppose it{': ' * bool(against)}{against}."
        yield forecast.consolation
    yield preview.losses(ui.voice)
    yield preview.otherwise(ui.voice)


def new_aspect(ui: Dialogue, holder: str) -> str:
    """Ask for the name of an Aspect that the holder lacks."""

    def check(name: str) -> None:
        pools.check_aspect_name(ui.state, name)
        if name in ui.state.aspects_of(holder):
            raise Mistyped(f"{ui.third_person.subject(holder)} already has the Aspect {name}.")

    usual = founding.aspect_idea(ui.state, ui.seat, holder)
    return ui.prompter.text("Name the Aspect, in a word or two.", usual, check)


def _held_aspect(ui: Dialogue, holder: str) -> str:
    held = ui.state.aspects_of(holder)
    options = [MenuItem(name, name, f"has {points}") for name, points in held.items()]
    return ui.prompter.choose("Which Aspect?", options, min(held, key=held.__getitem__))


def _prize(ui: Dialogue, seat: str, holding: str) -> str:
    held = words.amount(holding, pools.size(ui.state, seat, holding))
    return f"has {held}, and up to {counted(_guard(ui, seat), 'Stat point')} to defend with"


def _guard(ui: Dialogue, seat: str) -> int:
    """The largest defence that a rival's Stats could make."""
    return declaring.most_points(ui.rules, allocator.reserve(ui.state, seat, {}))


def _odds(ui: Dialogue, least: int, most: int, target: str | None) -> list[str]:
    """Lines that give the odds for a few of the totals from `least` to `most`."""

    def line(lead: str, defence: int | None, totals: range) -> str:
        chances = (f"{counted(n, 'point')} {ui.chance(n, defence)}" for n in totals if n <= most)
        return f"{lead}: {', '.join(chances)}."

    lines = [line("Chance if unopposed", None, range(least, least + 3))]
    if target and (guard := _guard(ui, target)):
        for size in sorted({(guard + 1) // 2, guard}):
            first = max(least, min(size, most) - 2)
            lines.append(line(f"Against a defence of {size}", size, range(first, first + 5, 2)))
    return lines


def _title(ui: Dialogue, usual: str) -> str:
    return ui.text("Its title?", usual, ui.rules.table.title_length, "The title")
