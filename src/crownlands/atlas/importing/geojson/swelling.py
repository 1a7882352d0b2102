"""A smooth enlargement of one part of the plane, which can be undone exactly."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Places = NDArray[np.complex128]

_REACH = 1.6  # radii; a longer reach keeps shapes better, but enlarges the neighbours too


class Swelling(NamedTuple):
    """Enlarges what is near `centre`, and moves the rest away with no loss of area."""

    centre: complex
    reach: float
    gain: float  # in area, at the centre

    @classmethod
    def of_disc(cls, centre: complex, radius: float, growth: float) -> "Swelling":
        """The one that multiplies the disc's radius by `growth`."""
        return cls(centre, _REACH * radius, (growth**2 - 1) * (1 + _REACH**-2))

    def forwards(self, places: Places) -> Places:
        out = places - self.centre
        return self.centre + out * self._growth(self._squared(out))

    def backwards(self, places: Places) -> Places:
        out = places - self.centre
        squared = self._squared(out)
        half = (squared - 1 - self.gain) / 2
        return self.centre + out / self._growth(half + np.sqrt(half**2 + squared))

    def _squared(self, out: Places) -> NDArray[np.float64]:
        return (out.real**2 + out.imag**2) / self.reach**2

    def _growth(self, squared: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.sqrt(1 + self.gain / (1 + squared))
