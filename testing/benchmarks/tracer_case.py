"""The meshes, flow and seeds that every tracer in the benchmark is given."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from memory_series import MemorySeries, make_grid, with_velocity

POINT_COUNT = 125_000
HALF_BOX = np.array([0.5, 0.5, 1.0])
STEPS_PER_INTERVAL = 2  # VTK's tracer always takes two, so the data interval sets its step.


@dataclass(frozen=True)
class Case:
    remeshed: bool
    particles: int
    step: float
    intervals: int

    @property
    def times(self):
        return [STEPS_PER_INTERVAL * self.step * index for index in range(self.intervals + 1)]

    @property
    def total_steps(self):
        return self.particles * self.intervals * STEPS_PER_INTERVAL

    @property
    def rise(self):
        """The helix's axial speed: slow enough that no particle leaves the box."""
        return min(0.5, 0.5 / self.times[-1])

    def velocity(self, points):
        rise = np.full(len(points), self.rise)
        return np.column_stack([-points[:, 1], points[:, 0], rise]).astype(np.float32)

    def seeds(self):
        return np.random.default_rng(1).uniform(-0.3, 0.3, (self.particles, 3))

    def exact_ends(self, seeds):
        end = self.times[-1]
        turned = (seeds[:, 0] + 1j * seeds[:, 1]) * np.exp(1j * end)
        return np.column_stack([turned.real, turned.imag, seeds[:, 2] + self.rise * end])


def mesh_path(folder, index):
    return Path(folder) / f"delaunay_{index}.npz"


def write_mesh(folder, index):
    from scipy.spatial import Delaunay

    points = np.random.default_rng(100 + index).uniform(-HALF_BOX, HALF_BOX, (POINT_COUNT, 3))
    points = points.astype(np.float32)
    tets = Delaunay(points).simplices
    corners = points[tets].astype(float)
    inverted = np.linalg.det(corners[:, 1:] - corners[:, :1]) < 0
    tets[inverted] = tets[inverted][:, [1, 0, 2, 3]]
    unfinished = mesh_path(folder, "unfinished")
    np.savez(unfinished, points=points, tets=tets)
    unfinished.replace(mesh_path(folder, index))


def load_series(folder, case):
    steps = []
    for index in range(case.intervals + 1):
        if index == 0 or case.remeshed:
            mesh = np.load(mesh_path(folder, index))
            points = mesh["points"]
            grid = make_grid(points, mesh["tets"])
        steps.append(with_velocity(grid, case.velocity(points)))
    return MemorySeries(case.times, steps)
