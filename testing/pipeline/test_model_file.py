"""What goes into a model file comes out of it: within the bound, or exactly."""

from pathlib import Path

import numpy as np
import pytest
from flow_cases import cell_types, leaves, times_of
from memory_series import add_array, make_cloud, make_grid, make_points
from model_files import Model, check_round_trip, contents_of, save_and_open
from paraview import simple
from paraview_versions import open_foam_with_whole_polyhedra
from series_tools import arrays_at, output_at, reduce_and_interpolate, series_source
from vtkmodules import vtkCommonCore as core
from vtkmodules import vtkCommonDataModel as model
from vtkmodules.util.numpy_support import numpy_to_vtk, vtk_to_numpy
from vtkmodules.vtkFiltersCore import vtkThreshold

VERSION_1 = Path(__file__).parent / "version_1.kfm"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a modèl %s.kfm"


def round_trip(times, steps, path, tolerance=0.001, **properties):
    source = series_source(times, steps)[0]
    reader = save_and_open(source, path, Tolerance=tolerance, **properties)
    return check_round_trip(source, reader, tolerance), reader


def check_with_numpy(path, reader, steps):
    """The manual's reader agrees with the plugin, but for rounding."""
    stored, times = Model(path), times_of(reader)
    for step in steps:
        blocks = leaves(output_at(reader, times[step]))
        for block, arrays in zip(blocks, stored.blocks_at(step), strict=True):
            assert len(arrays) > block.GetPointData().GetNumberOfArrays()
            for (place, name), values in arrays.items():
                array = (
                    block.GetPoints().GetData()
                    if place == "geometry"
                    else getattr(block, f"Get{place.title()}Data")().GetArray(name)
                )
                expected = vtk_to_numpy(array).reshape(values.shape)
                size = np.abs(expected[np.isfinite(expected)]).max(initial=0)
                assert np.allclose(values, expected, 0, 1e-5 * size, equal_nan=True), (step, name)


@pytest.mark.parametrize(
    "case",
    ["blow_restart", "cylinder_re35_ensight", "dyna_shell", "mug", "soil_column"],
)
def test_solver_output_survives(case, data_file, path):
    source = simple.OpenDataFile(data_file(case))
    errors = check_round_trip(source, save_and_open(source, path), 0.001)
    assert not times_of(source) or max(errors.values()) > 0.0001


def test_the_earthquake_is_fifty_times_smaller(data_file, path):
    source = simple.OpenDataFile(data_file("frame_elcentro"), ApplyDisplacements=0)
    source.UpdatePipelineInformation()
    source.NodeBlockFields = ["DISPL"]
    assert list(check_round_trip(source, save_and_open(source, path), 0.001)) == ["DISPL"]
    assert 50 * path.stat().st_size < 3008 * 501 * 12


def test_remeshing_and_polyhedra_survive(data_file, path):
    source = open_foam_with_whole_polyhedra(data_file("dambreak_amr_3d"))
    times = times_of(source)[:4]
    steps = [output_at(source, time).NewInstance() for time in times]
    for step, time in zip(steps, times, strict=True):
        step.DeepCopy(output_at(source, time))
    assert model.VTK_POLYHEDRON in cell_types(leaves(steps[-1])[0])
    round_trip(times, steps, path)


@pytest.mark.parametrize("case", ["Bridge", "Tower"])
def test_a_series_longer_than_memory_is_streamed_once(case, path):
    source = simple.KineflowSyntheticStructure(Case=case, NumberOfPoints=4000, NumberOfSteps=150)
    reads = []
    source.GetClientSideObject().AddObserver("StartEvent", lambda *_: reads.append(1))
    reader = save_and_open(source, path, MemoryBudget=3)
    window = Model(path).index["acts"][0]["window"]
    assert window < 30 and len(reads) <= 150 + window + 2
    check_round_trip(source, reader, 0.001)
    check_with_numpy(path, reader, [0, 1, 40, 77, 149])
    meshes = Model(path).index["meshes"]
    assert sum("lists" in mesh for mesh in meshes) == 1
    assert len(meshes) > 10 or case == "Tower"


def random_series(random):
    """Modes, pieces that start and stop, noise, and values that are not numbers."""
    count, points = random.choice([1, 2, 3, 17, 60]), random.choice([1, 5, 300, 1500, 17000])
    count = min(count, 9) if points > 2000 else count
    times = np.cumsum(random.uniform(0.01, 1, count)) + random.normal(0, 100)
    rest, fields = random.normal(0, 10, (points, 3)), {}
    for name in range(3):
        shape = (count, points, random.choice([1, 2, 3, 6]))
        values = random.normal(0, random.choice([0, 1e-3, 1]), shape)
        for _ in range(random.integers(5)):
            wave = np.sin(random.uniform(0, 3) * times) * (times > random.choice(times) - 1)
            bend = np.cos(rest @ random.normal(0, 0.1, (3, shape[2])))
            values += wave[:, None, None] * bend * (rest[:, :1] > random.normal(0, 10))
        values = np.abs(values) if random.random() < 0.3 else values
        values = (values + random.choice([0, 1e3])) * 10.0 ** random.integers(-20, 20)
        values[random.random(shape) < random.choice([0, 0, 0.01])] = random.choice([np.nan, np.inf])
        fields[str(name)] = values.astype(random.choice([np.float32, np.float64]))
    steps = [make_cloud(rest + np.sin(time) * np.sin(rest / 9)) for time in times]
    for i, step in enumerate(steps):
        for name, values in fields.items():
            add_array(step.GetPointData(), name, values[i])
    return times.tolist(), steps


@pytest.mark.parametrize("seed", range(24))
def test_random_series_survive(seed, path):
    random = np.random.default_rng(seed)
    times, steps = random_series(random)
    tolerance, budget = random.choice([0, 1e-7, 1e-5, 1e-3, 1e-3, 0.05]), random.choice([0.2, 1000])
    reader = round_trip(times, steps, path, tolerance, MemoryBudget=budget)[1]
    check_with_numpy(path, reader, [len(times) // 2, len(times) - 1])


def eroding_sheet(step):
    """Points go and are renumbered with the cells, and a label changes on the way."""
    x, y = np.mgrid[:12, :12].reshape(2, -1)
    corners = np.arange(144).reshape(12, 12)[:-1, :-1].reshape(-1, 1)
    grid = make_grid(
        np.c_[x, y, np.sin(x + 0.2 * step)], corners + np.array([0, 12, 13, 1]), model.VTK_QUAD
    )
    add_array(grid.GetPointData(), "Id", 1000 - np.arange(144))
    grid.GetPointData().SetActiveGlobalIds("Id")
    add_array(grid.GetCellData(), "Id", np.arange(121))
    add_array(grid.GetCellData(), "Life", (np.arange(121) * 7 % 40).astype(np.int16))
    add_array(grid.GetCellData(), "State", np.full(121, step // 10, np.uint8))
    add_array(grid.GetCellData(), "Strain", np.cos(np.arange(121) * 0.01 * step))
    survivors = vtkThreshold()
    survivors.SetInputData(grid)
    survivors.SetInputArrayToProcess(0, 0, 0, 1, "Life")
    survivors.SetLowerThreshold(step)
    survivors.Update()
    return survivors.GetOutput()


def test_deleted_elements_survive_and_the_mesh_is_stored_once(path):
    steps = [eroding_sheet(step) for step in range(42)]
    reader = round_trip(range(42), steps, path)[1]
    check_with_numpy(path, reader, [0, 13, 39])
    index = Model(path).index
    assert len(index["acts"]) == 1 and steps[-1].GetNumberOfCells() == 0
    assert sum(bool(mesh.get("lists")) and mesh["cells"] > 0 for mesh in index["meshes"]) == 1


def menagerie(time):
    image, axes, curved = (
        model.vtkImageData(),
        model.vtkRectilinearGrid(),
        model.vtkStructuredGrid(),
    )
    for grid in (image, axes, curved):
        grid.SetExtent(1, 3, -1, 0, 0, 1)
    image.SetOrigin(1, 2, 3), image.SetSpacing(0.5, 1, 2)
    image.SetDirectionMatrix(0, 1, 0, -1, 0, 0, 0, 0, 1)
    for axis, count in zip("XYZ", (3, 2, 2), strict=True):
        getattr(axes, f"Set{axis}Coordinates")(numpy_to_vtk(np.arange(count) ** 2.0, deep=True))
    curved.SetPoints(make_points(np.arange(36).reshape(12, 3) * (1.0 + time)))
    surface = make_cloud(np.arange(36) + time)
    surface.AllocateEstimate(4, 4)
    for kind, size in [(1, 1), (4, 3), (7, 5), (6, 4)]:
        surface.InsertNextCell(kind, size, range(size))
    for block in (image, axes, curved, surface):
        add_array(block.GetPointData(), 'T "<&>\n/é', np.sin(np.arange(12) + time))
        block.GetPointData().SetActiveScalars('T "<&>\n/é')
    for kind in (np.int8, np.uint16, np.uint32, np.int64, np.uint64):
        add_array(
            surface.GetCellData(), kind.__name__, np.iinfo(kind).max - np.arange(4, dtype=kind)
        )
    add_array(surface.GetPointData(), "Constant", np.full((12, 2), [-0.0, np.pi]))
    surface.GetPointData().GetArray("Constant").SetComponentName(1, "π")
    texts, bits = core.vtkStringArray(), core.vtkBitArray()
    texts.SetName(b"latin \xe9"), bits.SetName("Bits")
    for i in range(4):
        texts.InsertNextValue("é\n" * i), bits.InsertNextValue((i + int(time)) % 2)
    surface.GetCellData().AddArray(texts), surface.GetCellData().AddArray(bits)
    explicit, hexahedra = model.vtkExplicitStructuredGrid(), model.vtkCellArray()
    explicit.SetDimensions(2, 2, 2)
    hexahedra.InsertNextCell(8, [7, 6, 5, 4, 3, 2, 1, 0])
    explicit.SetPoints(make_points(np.arange(24).reshape(8, 3) - float(time)))
    explicit.SetCells(hexahedra)
    inner, root = model.vtkMultiPieceDataSet(), model.vtkMultiBlockDataSet()
    inner.SetPiece(0, axes), inner.SetPiece(2, curved), inner.SetPiece(3, explicit)
    for place, block in enumerate([image, None, inner, model.vtkUnstructuredGrid(), surface]):
        root.SetBlock(place, block)
        root.GetMetaData(place).Set(model.vtkCompositeDataSet.NAME(), f"block/{place} é")
    add_array(root.GetFieldData(), "Energy", np.array([time / 3]))
    if time == 2:
        add_array(image.GetCellData(), "Passing", np.array([1.5, 2.5]))
    return root


def test_every_kind_of_block_and_array_survives(path):
    times = [0, 0.5, 1, 2, 3, 4.5]
    round_trip(times, [menagerie(time) for time in times], path)


def test_field_data_of_a_nested_composite_survives(path):
    steps = [menagerie(time) for time in range(4)]
    for time, step in enumerate(steps):
        add_array(step.GetBlock(2).GetFieldData(), "Energy", np.array([time + 0.5]))
    source = series_source(range(4), steps)[0]
    for proxy in (save_and_open(source, path), simple.KineflowBSplineInterpolator(Input=source)):
        frame = output_at(proxy, 2.5)
        assert frame.GetFieldData().GetArray("Energy").GetValue(0) == 2 / 3
        assert frame.GetBlock(2).GetFieldData().GetArray("Energy").GetValue(0) == 2.5


@pytest.mark.parametrize("name", ["Sphere", "Wavelet"])
def test_data_without_time_survives(name, path):
    source = getattr(simple, name)()
    check_round_trip(source, save_and_open(source, path), 0)


def test_frames_between_steps_are_the_interpolators(path):
    source = simple.KineflowSyntheticStructure(NumberOfPoints=1500, NumberOfSteps=40)
    reader = save_and_open(source, path, Tolerance=0)
    spline = simple.KineflowBSplineInterpolator(Input=source)
    for time in (7.3, 0.1, 17.9, 2.01, -4, 99):
        frame, expected = arrays_at(reader, time), arrays_at(spline, time)
        assert all(np.array_equal(frame[name], expected[name]) for name in expected)
    reader.NumberOfFrames = 4
    assert times_of(reader) == [0, 6, 12, 18]


def test_the_reducer_and_both_ports_of_the_interpolator_give_the_original_series(path):
    source = simple.KineflowSyntheticStructure(NumberOfPoints=1000, NumberOfSteps=50)
    simple.SaveData(str(path), proxy=source)
    expected = Model(path).heap
    reducer, spline = reduce_and_interpolate(source, Tolerance=0.2)
    for proxy in (reducer, spline, simple.OutputPort(spline, 1)):
        path.unlink()
        simple.SaveData(str(path), proxy=proxy)
        assert Model(path).heap == expected


def heap_bytes(fields, path, tolerance=0.001, **properties):
    steps = [model.vtkImageData() for _ in next(iter(fields.values()))]
    for i, step in enumerate(steps):
        for name, values in fields.items():
            step.SetDimensions(values.shape[1], 1, 1)
            add_array(step.GetPointData(), name, values[i])
    source = series_source(range(len(steps)), steps)[0]
    simple.SaveData(str(path), proxy=source, Tolerance=tolerance, **properties)
    return len(Model(path).heap)


@pytest.mark.parametrize("tolerance", [0, 1e-12])
@pytest.mark.parametrize("budget", [1, 1000])
def test_noise_is_no_larger_than_raw(tolerance, budget, path):
    bits = np.random.default_rng(1).integers(2**32, size=(24, 20000), dtype=np.uint32)
    heap_bytes({"Noise": bits.view(np.float32)}, path, tolerance, MemoryBudget=budget)
    assert path.stat().st_size < 1.01 * bits.nbytes


def test_a_spiky_array_costs_a_smooth_one_nothing(path):
    smooth = np.outer(np.sin(np.arange(200) / 20), np.random.default_rng(2).random(500))
    spiky = np.outer(np.random.default_rng(3).random(200), np.linspace(0, 1, 500))
    alone = [heap_bytes({"A": values}, path) for values in (smooth, spiky)]
    assert heap_bytes({"A": smooth, "B": spiky}, path) < sum(alone)


def test_scattered_numbering_still_gets_local_modes(path):
    random = np.random.default_rng(4)
    rest = np.sort(random.random(8000))[:, None] * [64, 0, 0] + random.random((8000, 3)) * [0, 1, 1]
    turns = random.normal(size=(16, 3, 3, 1)) * np.sin(random.random((16, 3, 3, 1)) * np.arange(80))
    moves = np.einsum("pabt,pb->tpa", turns[rest[:, 0].astype(int) // 4], rest % 4)
    sizes = []
    for order in (np.arange(8000), random.permutation(8000)):
        steps = [make_cloud((rest + move)[order]) for move in moves]
        reader = round_trip(range(80), steps, path)[1]
        sizes.append(path.stat().st_size)
    check_with_numpy(path, reader, [33])
    assert sizes[1] < 1.3 * sizes[0]


def known_motion(step):
    """What version_1.kfm was saved from, with Tolerance=0.001 and MemoryBudget=0.04."""
    sheet = eroding_sheet(step // 4)
    x, y, _ = vtk_to_numpy(sheet.GetPoints().GetData()).T
    add_array(sheet.GetPointData(), "Wave", np.abs(np.sin(0.1 * step + x * y / 50)).astype("f4"))
    sheet.GetPointData().GetArray("Wave").SetValue(0, np.nan if step == 7 else 0)
    root = model.vtkMultiBlockDataSet()
    root.SetBlock(0, sheet)
    root.GetMetaData(0).Set(model.vtkCompositeDataSet.NAME(), "Sheet")
    return root


def test_the_file_of_version_1_opens():
    source = series_source([0.5 * step for step in range(24)], list(map(known_motion, range(24))))[
        0
    ]
    reader = simple.OpenDataFile(str(VERSION_1))
    assert 0.0001 < check_round_trip(source, reader, 0.001)["Wave"] <= 0.001
    assert contents_of(output_at(reader, 0))["name", 0] == "Sheet"
    check_with_numpy(VERSION_1, reader, range(24))
