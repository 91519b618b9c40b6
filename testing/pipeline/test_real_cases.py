import numpy as np
import pytest
from flow_cases import CASES, grid_at, random_cell_centres, times_of
from paraview import simple
from paraview_versions import open_case, open_foam_with_whole_polyhedra
from polyhedra import without_polyhedra
from reference_tracer import Probe, trace_interval
from tracing import LEFT_DOMAIN, make_tracer, particles_at
from vtkmodules.vtkCommonCore import reference
from vtkmodules.vtkCommonDataModel import vtkCellLocator

# Each opening as an axis and its coordinate, from the cases' own boundary conditions.
OPENINGS = {
    "cavity": [],
    "cylinder_re35_ensight": [(0, "highest")],
    "cylinder_shedding_2d": [(0, 16)],
    "dambreak_amr_3d": [(1, 1)],
    "disk_out_ref": [(2, "lowest")],
    "mixer_ami_2d": [],
    "moving_cone": [(0, -0.0075)],
    "sloshing_tank_2d": [],
    "soil_column": [],
    "sphere_drop_layers": [(1, 1)],
    "tjunction_poly_3d": [(0, 4.5)],
}
FEWEST_EXITS = {"cylinder_shedding_2d": 200, "dambreak_amr_3d": 40, "tjunction_poly_3d": 200}


def distances_to(grid, points):
    locator = vtkCellLocator()
    locator.SetDataSet(grid)
    locator.BuildLocator()
    distances = np.zeros(len(points))
    for i, point in enumerate(points):
        if locator.FindCell(point) < 0:
            squared = reference(0.0)
            locator.FindClosestPoint(point, [0, 0, 0], reference(0), reference(0), squared)
            distances[i] = np.sqrt(float(squared))
    return distances


def depths_in_the_dam_breaks_solids(points):
    """The reader splits this case's refined cells into pieces that leave voids between them."""
    in_obstacle = np.min([0.125, 0.125, 0.25] - abs(points - [0.5, 0.5, 0]), axis=1)
    return np.maximum(in_obstacle, abs(points - 0.5).max(axis=1) - 0.5)


def check_ends(name, grid, ended):
    assert np.all(ended.EndReason == LEFT_DOMAIN)
    is_on_opening = np.zeros(ended.count, bool)
    for axis, place in OPENINGS[name]:
        bounds = dict(zip(["lowest", "highest"], grid.GetBounds()[2 * axis :], strict=False))
        miss = ended.points[:, axis] - bounds.get(place, place)
        is_on_opening |= abs(miss) < 1e-6 * grid.GetLength()
    assert ended.points[~is_on_opening].tolist() == []


@pytest.mark.parametrize("name", CASES)
def test_particles_stay_inside_and_end_only_on_openings(data_file, name):
    reader = open_case(data_file(name))
    first_time = (times_of(reader) or [0])[0]
    tracer = make_tracer(reader, random_cell_centres(grid_at(reader, first_time), 1000))
    assert list(tracer.Vectors) == ["POINTS", CASES[name][1]]
    times = times_of(tracer)
    for time in [*times[1 :: len(times) // 4], times[-1]]:
        alive, ended = particles_at(tracer, time)
        grid = grid_at(reader, time)
        assert alive.count + ended.count == 1000
        check_ends(name, grid, ended)
        if name == "dambreak_amr_3d":
            assert depths_in_the_dam_breaks_solids(alive.points).max() < 1e-6
            continue
        # The facets of a sliding interface leave gaps, and VTK's cells have curved faces.
        assert distances_to(grid, alive.points).max(initial=0) < 2e-4 * grid.GetLength()
    assert ended.count >= FEWEST_EXITS.get(name, 0)


@pytest.mark.parametrize("name", [name for name, (file, _) in CASES.items() if file == "*.foam"])
def test_cell_velocities_lose_no_particle_either(data_file, name):
    reader = open_case(data_file(name))
    times = times_of(reader)
    grid = grid_at(reader, times[0])
    tracer = make_tracer(reader, random_cell_centres(grid, 1000), Vectors=["CELLS", "U"])
    _, ended = particles_at(tracer, times[-1])
    check_ends(name, grid, ended)
    assert ended.count >= FEWEST_EXITS.get(name, 0)


# VTK's hexahedra are trilinear and Kineflow's are piecewise linear, so paths differ by what the
# mesh does not resolve. Prisms and tetrahedra are the same in both. Shares of the path's length.
@pytest.mark.parametrize(
    ("name", "steps", "median", "most"),
    [
        ("cylinder_shedding_2d", range(4), 1e-4, 1e-3),
        ("tjunction_poly_3d", range(3), 2e-3, 3e-2),
        ("dambreak_amr_3d", range(8, 12), 3e-2, 2e-1),
        ("soil_column", range(12), 1e-2, 1e-1),
        ("disk_out_ref", None, 1e-2, 1e-1),
    ],
)
def test_paths_agree_with_an_independent_integrator(data_file, name, steps, median, most):
    reader = open_case(data_file(name))
    times = [times_of(reader)[step] for step in steps] if steps else [0, 0.2]
    if name == "tjunction_poly_3d":
        reader = without_polyhedra(reader)
    grids = [grid_at(reader, time) for time in times]
    expected = seeds = random_cell_centres(grids[0], 200)
    probes = [Probe(grid, CASES[name][1]) for grid in grids]
    for i, duration in enumerate(np.diff(times)):
        expected = trace_interval(probes[i], probes[i + 1], expected, duration, 120 // len(times))
    tracer = make_tracer(reader, seeds, UseStartTime=1, StartTime=times[0])
    alive, _ = particles_at(tracer, times[-1])
    expected, seeds = expected[alive.InjectedPointId], seeds[alive.InjectedPointId]
    misses = np.linalg.norm(alive.points - expected, axis=1)
    misses = misses[np.isfinite(misses)] / np.nanmean(np.linalg.norm(expected - seeds, axis=1))
    assert len(misses) > 150
    assert np.median(misses) < median
    assert np.quantile(misses, 0.95) < most


def test_boundary_patches_change_nothing(data_file):
    reader = open_case(data_file("mixer_ami_2d"))
    tracer = make_tracer(reader, random_cell_centres(grid_at(reader, 0.05), 200))
    without_patches, _ = particles_at(tracer, 0.5)
    reader.MeshRegions = reader.MeshRegions.Available
    assert np.array_equal(particles_at(tracer, 0.5)[0].points, without_patches.points)


def test_unsplit_polyhedra_give_nearly_the_same_paths(data_file):
    file = data_file("tjunction_poly_3d")
    flow = without_polyhedra(open_case(file))
    grid = grid_at(flow, 3)
    tracer = make_tracer(flow, random_cell_centres(grid, 1000))
    split, _ = particles_at(tracer, 3.5)
    tracer.Input = open_foam_with_whole_polyhedra(file)
    whole, _ = particles_at(tracer, 3.5)
    _, in_split, in_whole = np.intersect1d(split.ParticleId, whole.ParticleId, return_indices=True)
    assert np.median(np.linalg.norm(split.points[in_split] - whole.points[in_whole], axis=1)) < 0.01
    check_ends("tjunction_poly_3d", grid, particles_at(tracer, 5.4)[1])


def test_a_reader_is_asked_for_each_step_once(data_file):
    reader = open_case(data_file("cylinder_shedding_2d"))
    seeds = simple.Slice(Input=reader)
    tracer = simple.KineflowParticleTracer(Input=reader, SeedSource=seeds)
    times = times_of(tracer)[:8]
    particles_at(tracer, times[0])
    reads = []
    reader.GetClientSideObject().AddObserver("StartEvent", lambda *_: reads.append(1))
    for time in [*times, *reversed(times), 51.234]:
        particles_at(tracer, time)
    assert len(reads) == len(times) - 2
