import numpy as np
import pytest
from flow_cases import grid_at, times_of
from memory_series import MemorySeries, add_array, make_grid
from paraview import simple
from test_docs import run_script_of
from tetrahedra import points_of, probe, summary_of, tets_of, values_of, volumes_of
from tracing import helix_after, make_tracer, particles_at, source_of
from vtkmodules.vtkCommonCore import vtkStringArray
from vtkmodules.vtkCommonDataModel import VTK_TRIANGLE, vtkMultiBlockDataSet
from vtkmodules.vtkFiltersCore import vtkAppendFilter
from vtkmodules.vtkImagingCore import vtkRTAnalyticSource


def waves(points, phase=0):
    x, y, z = points.T
    return np.column_stack([2 + np.sin(5 * y + phase), np.cos(4 * z - 3 * x), x * z])


@pytest.fixture
def box():
    grid = grid_at(simple.KineflowSyntheticFlow(Resolution=8, NumberOfSteps=1), 0)
    grid.GetPointData().Initialize()
    return make_grid(points_of(grid), tets_of(grid))


@pytest.fixture
def flow(box):
    add_array(box.GetPointData(), "U", waves(points_of(box)))
    return box


def decimator_of(data, **properties):
    return simple.KineflowDecimateTetrahedra(Input=source_of(data), **properties)


def decimate(data, **properties):
    return grid_at(decimator_of(data, **properties), 0)


def behind(algorithm, **properties):
    """The proxy, which owns the filter, and the filter."""
    proxy = simple.KineflowDecimateTetrahedra(Input=simple.Wavelet(), **properties)
    proxy.GetClientSideObject().SetInputConnection(algorithm.GetOutputPort())
    return proxy, proxy.GetClientSideObject()


def figure(grid, name):
    return grid.GetFieldData().GetAbstractArray(name).GetValue(0)


def errors_at_input(grid, original, name="U"):
    exact = values_of(original.GetPointData(), name)
    errors = probe(grid, name, points_of(original)) - exact
    return np.linalg.norm(errors.reshape(len(exact), -1), axis=1)


def cells_of(grid):
    return {frozenset(map(tuple, corners)) for corners in points_of(grid)[tets_of(grid)]}


def names_in(attributes):
    return [attributes.GetArrayName(i) for i in range(attributes.GetNumberOfArrays())]


def test_the_reported_errors_are_those_that_a_probe_finds(flow):
    decimator = decimator_of(flow, TargetReduction=0.7, ComputePointErrors=1)
    grid, exact = grid_at(decimator, 0), waves(points_of(flow))
    found = probe(grid, "U", points_of(flow))
    lengths, exact_lengths = np.linalg.norm(found, axis=1), np.linalg.norm(exact, axis=1)
    angles = np.arccos(np.minimum((found * exact).sum(axis=1) / lengths / exact_lengths, 1))
    errors = errors_at_input(grid, flow)
    for name, expected in {
        "Reduction": 1 - grid.GetNumberOfCells() / flow.GetNumberOfCells(),
        "RMSErrorOfMagnitude": np.sqrt(np.mean((lengths - exact_lengths) ** 2)),
        "RMSErrorOfDirection": np.degrees(np.sqrt(np.mean(angles**2))),
        "RMSErrors": np.sqrt(np.mean(errors**2)),
        "WorstErrors": errors.max(),
        "WorstRelativeError": errors.max() / np.ptp(exact, axis=0).max(),
    }.items():
        assert figure(grid, name) == pytest.approx(expected, rel=1e-3)
    assert figure(grid, "Reduction") == pytest.approx(0.7, abs=0.003)
    each = decimator.GetClientSideObject().GetOutputDataObject(1)
    ids = values_of(each.GetPointData(), "InputPointId")
    assert np.array_equal(points_of(each), points_of(flow)[ids])
    assert np.allclose(values_of(each.GetPointData(), "U_Error"), errors[ids], atol=1e-3)


def test_the_error_bound_comes_before_the_target_and_says_so(flow):
    lengths = np.linalg.norm(points_of(flow).astype(np.float32), axis=1)
    add_array(flow.GetPointData(), "one but for rounding", lengths * (1 / lengths))
    grid = decimate(flow, TargetReduction=0.95, MaximumError=0.05)
    assert 0.04 * 2 < errors_at_input(grid, flow).max() <= 0.05 * 2
    assert 0.3 < figure(grid, "Reduction") < 0.95
    assert "MaximumError" in figure(grid, "StopReason")


def test_units_do_not_matter(flow):
    add_array(flow.GetPointData(), "p", np.cos(7 * points_of(flow)[:, 0] * points_of(flow)[:, 2]))
    other = make_grid(1000 * points_of(flow), tets_of(flow))
    add_array(other.GetPointData(), "U", 3.6 * values_of(flow.GetPointData(), "U"))
    add_array(other.GetPointData(), "p", 1e5 + 6894.76 * values_of(flow.GetPointData(), "p"))
    first, second = decimate(flow), decimate(other)
    assert np.array_equal(tets_of(first), tets_of(second))
    assert np.abs(1000 * points_of(first) - points_of(second)).max() < 1e-3


def test_the_chosen_array_is_met_best(flow):
    add_array(flow.GetPointData(), "a <b> %s", np.exp(-30 * (points_of(flow) ** 2).sum(axis=1)))
    for_flow, for_spot = (decimate(flow, Arrays=[name]) for name in ("U", "a <b> %s"))
    assert errors_at_input(for_flow, flow).max() < errors_at_input(for_spot, flow).max() / 2
    spot_errors = [errors_at_input(grid, flow, "a <b> %s").max() for grid in (for_spot, for_flow)]
    assert spot_errors[0] < spot_errors[1] / 10


def test_every_array_comes_out_and_labels_are_not_blended(flow):
    points, centres = points_of(flow), points_of(flow)[tets_of(flow)].mean(axis=1)
    add_array(flow.GetPointData(), "id", np.arange(len(points), dtype=np.uint16))
    add_array(flow.GetPointData(), "zone", 10.0 * (points[:, 0] > 0))
    add_array(flow.GetPointData(), "positive", np.maximum(points[:, 1], 0).astype(np.float32) ** 2)
    add_array(flow.GetCellData(), "material", 7.0 * (centres[:, 2] > 0.3))
    add_array(flow.GetCellData(), "centre", centres)
    add_array(flow.GetFieldData(), "run", np.array([42]))
    words = vtkStringArray()
    words.SetName("word")
    for index in range(len(points)):
        words.InsertNextValue(f"é{index}")
    flow.GetPointData().AddArray(words)
    flow.GetPointData().SetActiveVectors("U")
    grid = decimate(flow, TargetReduction=0.7, LabelArrays=["zone", "material"])
    data, ids = grid.GetPointData(), values_of(grid.GetPointData(), "id")
    assert names_in(data) == names_in(flow.GetPointData()) and data.GetVectors().GetName() == "U"
    assert ids.dtype == np.uint16 and len(set(ids)) == len(ids) and figure(grid, "run") == 42
    assert np.array_equal(values_of(data, "zone"), 10.0 * (points[ids, 0] > 0))
    assert data.GetAbstractArray("word").GetValue(9) == f"é{ids[9]}"
    assert (
        values_of(data, "positive").dtype == np.float32 and values_of(data, "positive").min() == 0
    )
    before, after = (volumes_of(g) @ values_of(g.GetCellData(), "material") for g in (flow, grid))
    assert after == pytest.approx(before, rel=1e-3)
    offsets = values_of(grid.GetCellData(), "centre") - points_of(grid)[tets_of(grid)].mean(axis=1)
    assert np.linalg.norm(offsets, axis=1).max() < 0.15  # the size of an input cell


@pytest.mark.parametrize("kind", ["Box", "Sphere", "weights"])
def test_a_region_of_interest_stays_untouched_or_finer(flow, kind):
    points = points_of(flow)
    is_inside = np.linalg.norm(points, np.inf if kind == "Box" else 2, axis=1) < 0.3
    add_array(flow.GetPointData(), "infinite", np.where(is_inside, np.inf, 1))
    add_array(flow.GetPointData(), "ten", np.where(is_inside, 10, 1))
    decimator = decimator_of(flow, TargetReduction=0.6, Arrays=["U"])
    plain = errors_at_input(grid_at(decimator, 0), flow)[is_inside]
    if kind == "weights":
        decimator.WeightArray = "infinite"
    elif kind == "Box":
        decimator.Region = kind
        decimator.Region.Position, decimator.Region.Length = [-0.3] * 3, [0.6] * 3
    else:
        decimator.Region = kind
        decimator.Region.Center, decimator.Region.Radius = [0, 0, 0], 0.3
    untouched = grid_at(decimator, 0)
    inner = make_grid(points, tets_of(flow)[is_inside[tets_of(flow)].any(axis=1)])
    assert cells_of(inner) <= cells_of(untouched) and figure(untouched, "Reduction") >= 0.6
    assert errors_at_input(untouched, flow)[is_inside].max() < 1e-6
    decimator.RegionDetail, decimator.WeightArray = "Finer", "ten" if kind == "weights" else "None"
    assert 0 < errors_at_input(grid_at(decimator, 0), flow)[is_inside].mean() < plain.mean() / 2


def test_a_target_out_of_reach_is_explained(flow, messages):
    add_array(flow.GetPointData(), "none", np.zeros(flow.GetNumberOfPoints()))
    grid = decimate(flow, WeightArray="none", Region="Box")  # which starts around everything
    assert "Removed 0.0 %" in (text := messages()) and "region of interest" in text
    assert cells_of(grid) == cells_of(flow)


def series_on(meshes):
    steps = [make_grid(points_of(mesh), tets_of(mesh)) for mesh in meshes]
    for phase, step in enumerate(steps):
        add_array(step.GetPointData(), "U", waves(points_of(step), phase))
    return MemorySeries(range(len(steps)), steps)


def test_a_static_series_gets_one_mesh_that_holds_the_bound_at_every_step(box):
    series = series_on([box] * 6)
    proxy, decimator = behind(series, TargetReduction=1, MaximumError=0.05)
    meshes = set()
    for step in (3, 0, 5):
        decimator.UpdateTimeStep(step)
        grid = decimator.GetOutput()
        meshes.add((grid.GetPoints().GetMTime(), grid.GetCells().GetMTime()))
        assert 0.03 * 2 < errors_at_input(grid, series.steps[step]).max() <= 0.05 * 2
    assert len(meshes) == 1 and series.reads == [3, 0, 1, 2, 3, 4, 5, 3, 0, 5]
    assert "all 6 steps" in summary_of(proxy)


def test_a_changing_mesh_is_decimated_step_by_step(box):
    series = series_on([box, box, make_grid(2 * points_of(box), tets_of(box))])
    proxy, decimator = behind(series)
    for step, volume in [(2, 16), (0, 2)]:
        decimator.UpdateTimeStep(step)
        assert volumes_of(decimator.GetOutput()).sum() == pytest.approx(volume)
        assert cells_of(decimator.GetOutput()) == cells_of(decimate(series.steps[step]))
    assert "each step" in summary_of(proxy)


def test_a_cancelled_or_failed_series_is_done_again(box, messages):
    series = series_on([box] * 3)
    proxy, decimator = behind(series)
    observer = decimator.AddObserver(
        "ProgressEvent", lambda *_: decimator.SetAbortExecute(decimator.GetProgress() > 0.6)
    )
    decimator.UpdateTimeStep(0)
    assert decimator.GetOutput().GetNumberOfCells() == 0
    decimator.RemoveObserver(observer)
    decimator.SetAbortExecute(0)
    series.steps[2], last = None, series.steps[2]
    decimator.UpdateTimeStep(1)
    assert "Step 2 of the input" in messages()
    series.steps[2] = last
    decimator.UpdateTimeStep(2)
    assert "all 3 steps" in summary_of(proxy)


def test_particles_follow_a_linear_flow_behind_the_reducer_and_the_decimator():
    flow = simple.KineflowSyntheticFlow(Resolution=8, NumberOfSteps=9)
    keys = simple.KineflowKeyFrameReducer(Input=flow)
    coarse = simple.KineflowDecimateTetrahedra(Input=keys, TargetReduction=0.9)
    coarse.UpdatePipeline(0)
    seeds = np.random.default_rng(1).uniform(-0.3, 0.3, (200, 3))
    alive = particles_at(make_tracer(coarse, seeds), 4)[0]
    assert len(times_of(keys)) < 9 and alive.count == 200
    assert np.allclose(alive.points, helix_after(seeds[alive.ParticleId], 4), atol=1e-3)


def test_the_manuals_script_traces_through_a_coarse_mesh():
    names = run_script_of("decimation.md")
    assert figure(grid_at(names["coarse"], 0), "WorstRelativeError") <= 0.01
    assert particles_at(names["tracer"], 1)[0].count > 0


def open_faces(grid):
    faces = {}
    for cell in cells_of(grid):
        for corner in cell:
            faces[cell - {corner}] = not faces.get(cell - {corner})
    return {face for face, is_open in faces.items() if is_open}


class OwnPiece(MemorySeries):
    def RequestInformation(self, request, inputs, outputs):
        outputs.GetInformationObject(0).Set(self.CAN_HANDLE_PIECE_REQUEST(), 1)
        return 1


@pytest.mark.parametrize("has_ghosts", [True, False])
def test_pieces_meet_without_cracks(has_ghosts):
    source = vtkRTAnalyticSource()
    source.SetWholeExtent(0, 9, 0, 8, 0, 7)
    faces, volume, reductions = set(), 0, []
    for piece in range(3):
        _proxy, decimator = behind(source, TargetReduction=1)
        if not has_ghosts:
            cells = vtkAppendFilter()
            cells.SetInputConnection(source.GetOutputPort())
            cells.UpdatePiece(piece, 3, 0)
            series = OwnPiece([], [cells.GetOutput()])
            decimator.SetInputConnection(series.GetOutputPort())
        decimator.UpdatePiece(piece, 3, 0)
        faces ^= open_faces(decimator.GetOutput())
        volume += volumes_of(decimator.GetOutput()).sum()
        reductions.append(figure(decimator.GetOutput(), "Reduction"))
    corners = np.array([list(face) for face in faces])
    assert ((corners == 0).all(axis=1) | (corners == [9, 8, 7]).all(axis=1)).any(axis=1).all()
    assert volume == pytest.approx(9 * 8 * 7) and min(reductions) > (0.6 if has_ghosts else 0.2)


def test_blocks_are_joined_and_a_missing_array_is_nan(flow):
    other, blocks = make_grid(points_of(flow) + 5, tets_of(flow)), vtkMultiBlockDataSet()
    patch = make_grid(points_of(flow), np.array([[0, 1, 2]]), VTK_TRIANGLE)
    for index, block in enumerate([patch, other, flow]):
        blocks.SetBlock(index, block)
    grid = decimate(blocks, TargetReduction=0.7)
    is_nan = np.isnan(values_of(grid.GetPointData(), "U")[:, 0])
    assert np.array_equal(is_nan, points_of(grid)[:, 0] > 2) and 0 < is_nan.mean() < 0.5
    assert volumes_of(grid).sum() == pytest.approx(4)


def test_nan_does_not_spread(flow):
    values_of(flow.GetPointData(), "U")[500, 1] = np.nan
    grid = decimate(flow, TargetReduction=0.8)
    is_nan = np.isnan(values_of(grid.GetPointData(), "U")).any(axis=1)
    assert np.array_equal(points_of(grid)[is_nan], points_of(flow)[[500]])
    assert 0 < figure(grid, "RMSErrors") < 0.1


@pytest.mark.parametrize(
    ("properties", "words"),
    [
        ({"TargetReduction": 50}, "TargetReduction must be from 0 to 1"),
        ({"MaximumError": -1}, "MaximumError must be"),
        ({"Arrays": ["V"]}, "no array named 'V'"),
        ({"Arrays": ["count"]}, "'count' holds labels"),
        ({"Arrays": ["stress"], "MaximumError": 0.1}, "'stress' is a cell array"),
        ({"LabelArrays": ["zone"]}, "no array named 'zone'"),
        ({"WeightArray": "w"}, "no point array named 'w'"),
        ({"WeightArray": "count"}, "weights must be 0 or more"),
        ({"WeightArray": "U"}, "one number for each point"),
    ],
)
def test_bad_settings_are_named(flow, messages, properties, words):
    add_array(flow.GetPointData(), "count", np.full(flow.GetNumberOfPoints(), -1))
    add_array(flow.GetCellData(), "stress", np.ones(flow.GetNumberOfCells()))
    assert decimate(flow, **properties).GetNumberOfCells() == 0
    assert words in messages()


def test_bad_meshes_are_named(flow, messages):
    simple.KineflowDecimateTetrahedra(Input=simple.Sphere()).UpdatePipeline()
    assert "no cells with a volume" in messages()
    decimate(make_grid(points_of(flow), tets_of(flow), 71))  # Lagrange tetrahedra
    assert "cell type 71" in messages()
    add_array(flow.GetCellData(), "short", np.ones(3))
    decimate(flow)
    assert "short" in messages()


def test_disk_out_ref_keeps_its_arrays_and_volume(data_file):
    reader = simple.OpenDataFile(data_file("disk_out_ref"))
    original = grid_at(reader, 0)
    split, grid = (
        grid_at(simple.KineflowDecimateTetrahedra(Input=reader, TargetReduction=share), 0)
        for share in (0, 0.9)
    )
    assert grid.GetNumberOfCells() <= 0.1 * split.GetNumberOfCells() and volumes_of(grid).min() > 0
    assert volumes_of(grid).sum() == pytest.approx(1629.657, rel=1e-3)
    assert names_in(grid.GetPointData()) == names_in(original.GetPointData())
    assert names_in(grid.GetCellData()) == names_in(original.GetCellData())
    assert figure(grid, "WorstRelativeError") < 0.3


@pytest.mark.parametrize("name", ["moving_cone", "dambreak_amr_3d", "cavity", "mug"])
def test_solver_output_keeps_its_volume(data_file, name):
    reader = simple.OpenDataFile(data_file(name))
    split, grid = (
        grid_at(
            simple.KineflowDecimateTetrahedra(Input=reader, TargetReduction=share),
            times_of(reader)[-1],
        )
        for share in (0, 0.4)
    )
    assert figure(grid, "Reduction") >= 0.4
    assert volumes_of(grid).sum() == pytest.approx(volumes_of(split).sum(), rel=1e-3)
    assert (volumes_of(grid) <= 0).sum() <= (volumes_of(split) <= 0).sum()


def test_odd_meshes_come_through(box):
    points, tets = points_of(box), tets_of(box)
    single = decimate(make_grid(points, tets[:1]), TargetReduction=1)
    assert cells_of(single) == cells_of(make_grid(points, tets[:1]))
    centres = points[tets].mean(axis=1)
    for cells in (tets[centres[:, 0] * centres[:, 1] > 0], np.vstack([tets, tets[3000:3001]])):
        odd = make_grid(points, cells)  # two parts that touch along a line; a repeated cell
        grid = decimate(odd, TargetReduction=0.5)
        assert volumes_of(grid).min() > 0
        assert volumes_of(grid).sum() == pytest.approx(volumes_of(odd).sum(), rel=1e-3)


def test_cell_data_alone_guides_the_collapses(box):
    centres = points_of(box)[tets_of(box)].mean(axis=1)
    add_array(box.GetCellData(), "stress", np.exp(-20 * (centres[:, 2] - 0.6) ** 2))
    heights = points_of(decimate(box, TargetReduction=0.7))[:, 2]
    assert (heights > 0).sum() > 3 * (heights < 0).sum()
