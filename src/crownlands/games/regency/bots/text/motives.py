"""The reasons that a bot may have for a decree, in the advisor's words."""

from enum import StrEnum


class Motive(StrEnum):
    """The chief reason for a decree. `{0}` and `{1}` are a `ValuedDecree`'s figures."""

    RECRUIT = "A levy brings your troops in {province} to {0}, and costs no resources."
    HOLD = "A rival could attack {province} with strength {1}, and you would defend with {0}."
    THIN = "The army in {province} would lose {0} of its {1} troops without a battle."
    WEAKEN = "The army in {province} would defend with {0}, and you can attack it with {1}."
    BLUNT = "The army in {province} would attack with {0}, too little to beat your {1}."
    TAX = "Your Provinces would pay {goods} more this month."
    TRAP = "The army in {province} could not flee, and you can attack it {0} to {1}."
    SHIELD = "The army in {province} moves before you, and could beat yours {0} to {1}."
    DELAY = "The army in {province}, with strength {0} ready, could not march this month."
    PRODUCE = "{province} will give you {goods} more every turn."
    FORTIFY = "{province} would have {0} defence, and the army beside it has only {1} attack."
    HASTEN = "{province} would fall after {1} more turns of siege, instead of {0}."
    STORM = "{province} would fall at your next siege test, instead of after {0} more."
    CLAIM = "{province} would be yours at once, with no Settler to summon and march there."
    SEIZE = "{province} has no units and no defence, so it can be yours without a siege."
    RACE = "It brings you nearer to a victory, which is tested in your turn on the map."
    BLOCK = "It sets back the rival who is nearest to a victory."
