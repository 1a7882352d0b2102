"""The tests that every game inherits. Like the game protocol, they are provisional.

In a game's own tests:

    from crownlands.conformance import Conformance, Variation

    class TestMyGame(Conformance):
        game = "mygame"
        variations = (Variation(["red", "blue"], rules={"end": {"months": 6}}),)
"""

from crownlands.conformance.playouts import Variation
from crownlands.conformance.suite import Conformance

__all__ = ["Conformance", "Variation"]
