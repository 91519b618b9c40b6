"""The tracer benchmark's mesh and helix, laid two ways across the cut between two ranks."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tracer_case import Case

HELIX = Case(False, 1_000_000, 0.02, 20)


@dataclass(frozen=True)
class Layout:
    """The cut is at z = 0. `axes` says which of the helix's axes lies along x, y and z."""

    axes: tuple[int, int, int]
    stretch: float
    shift: float

    def own_seeds(self) -> NDArray[np.float64]:
        return np.asarray(HELIX.seeds() * [1, 1, self.stretch] + [0, 0, self.shift])

    def seeds(self) -> NDArray[np.float64]:
        return self.own_seeds()[:, self.axes]

    def velocity(self, points: NDArray[np.float32]) -> NDArray[np.float32]:
        velocity = HELIX.velocity(points[:, np.argsort(self.axes)])
        return np.ascontiguousarray(velocity[:, self.axes])

    def share_of_busier_rank(self) -> float:
        """Of the particles, by their exact paths, as a mean over the steps."""
        seeds = self.own_seeds()[::50]
        heights = [
            Case(False, len(seeds), HELIX.step, intervals).exact_ends(seeds)[:, self.axes[2]]
            for intervals in range(1, HELIX.intervals + 1)
        ]
        above = np.mean(np.array(heights) > 0, axis=1)
        return float(np.mean(np.maximum(above, 1 - above)))


LAYOUTS = {
    "Circling through the cut": Layout((2, 0, 1), 0.8, -0.2),
    "Rising through the cut": Layout((0, 1, 2), 2.5, -0.1),
}
