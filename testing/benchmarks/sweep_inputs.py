"""The inputs of bench_sweep.py, which need only VTK: a box with a flow in it, or a swaying one."""

import itertools
from dataclasses import dataclass, field

import numpy as np
from memory_series import add_array, make_grid, make_points
from vtkmodules.vtkCommonDataModel import VTK_HEXAHEDRON, VTK_TETRA, vtkMultiBlockDataSet

CORNERS = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]
TETS_OF_A_CUBE = [[0, a, b, 6] for a, b in itertools.pairwise([1, 2, 3, 7, 4, 5, 1])]
STEP = 0.02  # of RK4; the peers take two between steps of the data


@dataclass(frozen=True)
class Case:
    job: str
    cells: int = 840_000
    hexahedra: bool = False
    grading: float = 1  # how many times as long the cells at the sides are as those in the middle
    blocks: int = 1  # along each axis
    steps: int = 11
    seeds: int = 100_000
    spread: float = 0.3  # the seeds reach this far from the middle
    frames: int = 1
    properties: dict = field(default_factory=dict)

    @property
    def times(self):
        return [2 * STEP * step for step in range(self.steps)]

    @property
    def frame_times(self):
        return [self.times[-1] * ((frame + 1) / self.frames) for frame in range(self.frames)]

    def seed_points(self):
        return np.random.default_rng(1).uniform(-self.spread, self.spread, (self.seeds, 3))

    def meshes(self):
        """The points and cells of each block. They fill a cube from -0.5 to 0.5."""
        side = max(round((self.cells / (1 if self.hexahedra else 6)) ** (1 / 3) / self.blocks), 1)
        stretch = np.arccosh(self.grading) + 1e-6
        ticks = (
            np.sinh(np.linspace(-stretch, stretch, side * self.blocks + 1)) / np.sinh(stretch) / 2
        )
        ids = np.arange((side + 1) ** 3).reshape(3 * [side + 1])
        cells = ids[:-1, :-1, :-1].reshape(-1, 1) + [ids[corner] for corner in CORNERS]
        cells = cells if self.hexahedra else cells[:, TETS_OF_A_CUBE].reshape(-1, 4)
        spans = [ticks[side * block :][: side + 1] for block in range(self.blocks)]
        for axes in itertools.product(spans, repeat=3):
            points = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, 3)
            yield points.astype(np.float32), cells

    def series(self, motion):
        """The times and the steps. `motion` gives the arrays at the points of a block."""
        kind = VTK_HEXAHEDRON if self.hexahedra else VTK_TETRA
        steps = [vtkMultiBlockDataSet() for _ in self.times]
        for block, (points, cells) in enumerate(self.meshes()):
            grid = make_grid(points, cells, kind)
            for step, arrays in zip(steps, motion(points, self.times), strict=True):
                step.SetBlock(block, copy := grid.NewInstance())
                copy.ShallowCopy(grid)
                for name, values in arrays.items():
                    add_array(copy.GetPointData(), name, values.astype(np.float32))
                if "Displacement" in arrays:
                    copy.SetPoints(make_points(points + arrays["Displacement"]))
        return self.times, steps if self.blocks > 1 else [step.GetBlock(0) for step in steps]


def swirl(points, times):
    """Turns about z, ever faster and slower, and nothing leaves."""
    x, y, z = points.T
    turning, waves = np.c_[-y, x, 0 * z] * (1 + z)[:, None], np.sin(9 * x) * np.cos(7 * y + 5 * z)
    for time in times:
        yield {"U": np.float32(1 + 0.3 * np.sin(time)) * turning, "p": np.float32(1 + time) * waves}


def sway(points, times):
    """Eight modes that die away, and a stress with cusps."""
    modes = np.arange(1, 9, dtype=np.float32)
    shapes = np.sin(modes[:, None, None] * (points + 2 * np.roll(points, 1, axis=1))).reshape(8, -1)
    for time in times:
        weights = 0.05 * np.sin(0.4 * modes * time) * np.exp(-0.002 * modes * time) / modes**2
        displacement = (weights.astype(np.float32) @ shapes).reshape(-1, 3)
        yield {"Displacement": displacement, "Stress": np.abs(displacement[:, 0])}


def write_tetgen(case, stem):
    ((points, cells),) = case.meshes()
    for suffix, rows, header in [("node", points, "3 0 0"), ("ele", cells, "4 0")]:
        numbered = np.c_[np.arange(len(rows)), rows].ravel().tolist()
        line = "%d" + rows.shape[1] * (" %.17g" if suffix == "node" else " %d") + "\n"
        text = f"{len(rows)} {header}\n" + len(rows) * line % tuple(numbered)
        stem.with_suffix(f".{suffix}").write_text(text)
