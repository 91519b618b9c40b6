"""Every step arrives whole and at its own time, whatever readers and filters stand before."""

import numpy as np
import pytest
from flow_cases import times_of
from memory_series import MemorySeries, add_array
from paraview import simple
from series_tools import arrays_at, output_at, series_source
from tracing import make_tracer, particles_at, source_of
from vtkmodules.vtkCommonCore import vtkSOADataArrayTemplate
from vtkmodules.vtkCommonDataModel import (
    VTK_XYZ_GRID,
    vtkAMRBox,
    vtkAMRUtilities,
    vtkImageData,
    vtkMultiBlockDataSet,
    vtkOverlappingAMR,
    vtkUniformGrid,
)
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline
from vtkmodules.vtkIOXML import vtkXMLImageDataWriter


def wind(speed, length=2):
    image = vtkImageData()
    image.SetDimensions(length + 1, 2, 2)
    add_array(image.GetPointData(), "U", np.tile([speed, 0.0, 0.0], (4 * length + 4, 1)))
    add_array(image.GetPointData(), "X", np.tile(np.arange(length + 1.0), 4))
    return image


def open_files(folder, steps, as_collection=False):
    """The steps have the times 0, 1, 2 and so on."""
    paths = [str(folder / f"step_{i}.vti") for i in range(len(steps))]
    writer = vtkXMLImageDataWriter()
    writer.SetDataModeToAscii()
    for path, step in zip(paths, steps, strict=True):
        writer.SetFileName(path)
        writer.SetInputData(step)
        writer.Write()
    if not as_collection:
        return simple.XMLImageDataReader(FileName=paths)
    rows = "".join(f'<DataSet timestep="{i}" file="{path}"/>' for i, path in enumerate(paths))
    (folder / "all.pvd").write_text(
        f'<VTKFile type="Collection"><Collection>{rows}</Collection></VTKFile>'
    )
    return simple.PVDReader(FileName=str(folder / "all.pvd"))


def saved(source, folder):
    simple.SaveData(str(folder / "saved.kfm"), proxy=source, Tolerance=0)
    return simple.OpenDataFile(str(folder / "saved.kfm"))


@pytest.mark.parametrize("as_collection", [False, True])
def test_scaled_times_reach_their_own_files(tmp_path, as_collection):
    """Scaling a time and back rounds it. A series then takes the file before, a .pvd the next."""
    files = open_files(tmp_path, [wind(0.01 * i) for i in range(50)], as_collection)
    scaled = simple.TemporalShiftScale(Input=files, Scale=0.1)
    scaled = simple.Calculator(Input=scaled, Function="1")
    scaled.UpdatePipeline(43 * 0.1)  # ParaView's own request leaves a wrong step
    assert arrays_at(simple.KineflowBSplineInterpolator(Input=scaled), 43 * 0.1)["U"][0, 0] == 0.43
    model = saved(scaled, tmp_path)
    assert [arrays_at(model, t)["U"][0, 0] for t in times_of(model)] == [
        0.01 * i for i in range(50)
    ]
    coarse = simple.KineflowDecimateTetrahedra(Input=scaled, TargetReduction=0, WholeSeries=0)
    assert [arrays_at(coarse, i * 0.1)["U"].max() for i in (3, 43)] == pytest.approx([0.03, 0.43])
    alive, _ = particles_at(make_tracer(scaled, [[0.1, 0.5, 0.5]]), 4.9)
    assert alive.points[0, 0] == pytest.approx(0.1 + 0.05 * 4.9**2, abs=1e-5)


def test_a_grid_that_grows_and_shrinks_is_read_whole(tmp_path):
    lengths = [2, 5, 9, 3]
    files = open_files(tmp_path, [wind(2, length) for length in lengths], as_collection=True)
    alive, _ = particles_at(make_tracer(files, [[0.1, 0.5, 0.5]]), 2)
    assert alive.points[:, 0] == pytest.approx([4.1])
    reducer = simple.KineflowKeyFrameReducer(Input=files)
    for series in (
        reducer,
        simple.KineflowBSplineInterpolator(Input=files),
        saved(files, tmp_path),
    ):
        assert [len(arrays_at(series, t)["U"]) // 4 - 1 for t in range(4)] == lengths
        cut = simple.Contour(Input=series, ContourBy=["POINTS", "X"], Isosurfaces=[7.5])
        assert [output_at(cut, t).GetNumberOfPoints() for t in range(4)] == [0, 0, 4, 0]


def test_filters_for_images_work_behind_a_model_file(tmp_path):
    image = wind(1, 6)
    image.SetOrigin(10, 0, 0)
    image.SetSpacing(2, 1, 1)
    image.GetPointData().SetActiveScalars("X")
    model = saved(series_source([0, 1], [image, image])[0], tmp_path)
    cut = simple.Contour(Input=model, ContourBy=["POINTS", "X"], Isosurfaces=[2.5])
    assert arrays_at(cut, 0.5)["Points"][:, 0].tolist() == [15] * 4
    assert output_at(simple.Median(Input=model), 0.5).GetBounds() == image.GetBounds()
    part = simple.ExtractSubset(Input=model, VOI=[1, 3, 0, 1, 0, 1])
    assert output_at(part, 0.5).GetBounds() == (12, 16, 0, 1, 0, 1)


def test_an_input_that_needs_a_time_always_gets_one(tmp_path):
    blended = simple.TemporalInterpolator(Input=open_files(tmp_path, [wind(0), wind(1), wind(0)]))
    blended = simple.Calculator(Input=blended, Function="1")
    alive, _ = particles_at(make_tracer(blended, [[0.1, 0.5, 0.5]]), 2)
    assert alive.points[0, 0] == pytest.approx(1.1)
    again = simple.TemporalInterpolator(Input=open_files(tmp_path, [wind(0), wind(1), wind(0)]))
    model = saved(simple.KineflowBSplineInterpolator(Input=again), tmp_path)
    assert [arrays_at(model, t)["U"][0, 0] for t in times_of(model)] == [0, 1, 0]


class Vibration(MemorySeries):
    """Has a range of time and no steps, as an animated mode shape has."""

    def RequestInformation(self, request, inputs, outputs):
        super().RequestInformation(request, inputs, outputs)
        outputs.GetInformationObject(0).Set(Pipeline.TIME_RANGE(), [0, 1], 2)
        return 1

    def RequestData(self, request, inputs, outputs):
        time = outputs.GetInformationObject(0).Get(Pipeline.UPDATE_TIME_STEP())
        self.steps = [wind(np.sin(np.pi * time))]
        return super().RequestData(request, inputs, outputs)


def test_data_that_changes_without_steps_is_not_taken_for_steady(tmp_path):
    source, vibration = simple.PassArrays(Input=source_of(wind(0))), Vibration([], [wind(0)])
    source.GetClientSideObject().SetInputConnection(vibration.GetOutputPort())
    source.PointDataArrays = ["U"]
    alive, _ = particles_at(make_tracer(source, [[0.1, 0.5, 0.5]]), 1)
    assert alive.points[0, 0] == pytest.approx(0.1 + 2 / np.pi, abs=1e-4)
    assert arrays_at(saved(source, tmp_path), 1 / 6)["U"][0, 0] == pytest.approx(0.5, abs=1e-6)


def test_a_cancelled_reader_is_not_taken_for_an_empty_step(tmp_path):
    source, series = series_source(range(6), [wind(i) for i in range(6)])
    series.AddObserver(
        "ProgressEvent",
        lambda *_: len(series.reads) == 3 and (series.SetAbortExecute(1), series.CheckAbort()),
    )
    simple.SaveData(str(tmp_path / "saved.kfm"), proxy=source)
    assert list(tmp_path.iterdir()) == []


def test_ftle_of_a_turned_image_has_its_own_axes():
    image = wind(0.1)
    image.SetDirectionMatrix(0, -1, 0, 1, 0, 0, 0, 0, 1)
    ftle = simple.KineflowFTLE(Input=source_of(image), Dimensions=[3, 3, 3], IntegrationTime=1)
    assert output_at(ftle, 0).GetBounds() == pytest.approx(image.GetBounds(), abs=1e-4)


def test_results_go_to_the_seeds_as_they_were_at_the_start():
    flow = simple.KineflowSyntheticFlow(Resolution=4, Mesh="Remeshed", NumberOfSteps=5, Duration=1)
    seeds = simple.Slice(Input=flow)
    seeds.SliceType.Origin, seeds.SliceType.Normal = [0, 0, 0.1], [0, 0, 1]
    tracer = simple.KineflowParticleTracer(
        Input=flow, SeedSource=seeds, UseStartTime=1, StartTime=0.25
    )
    both = [simple.OutputPort(tracer, port) for port in (0, 1)]
    mapped = simple.KineflowMapToSeeds(Input=both, SeedSource=seeds)
    first = arrays_at(seeds, 0.25)["Points"]
    for time in (0.5, 1, 0.25):
        arrays = arrays_at(mapped, time)
        assert np.array_equal(arrays["Points"], first)
        assert arrays["ParticleAge"].max() == time - 0.25


def test_blocks_keep_the_names_that_they_have_at_each_step(tmp_path):
    steps = [vtkMultiBlockDataSet() for _ in range(3)]
    for step, name in zip(steps, "aab", strict=True):
        step.SetBlock(0, wind(1))
        step.GetMetaData(0).Set(step.NAME(), name)
    source, _ = series_source(range(3), steps)
    for series in (simple.KineflowBSplineInterpolator(Input=source), saved(source, tmp_path)):
        names = [output_at(series, t).GetMetaData(0).Get(steps[0].NAME()) for t in range(3)]
        assert names == list("aab")


def refined(start):
    amr = vtkOverlappingAMR()
    amr.Initialize(2, [1, 1])
    amr.SetOrigin([0, 0, 0])
    amr.SetGridDescription(VTK_XYZ_GRID)
    for level, corner in enumerate([[0, 0, 0], [start, 0, 0]]):
        block, spacing = vtkUniformGrid(), [0.5**level] * 3
        block.SetDimensions(5, 5, 5)
        block.SetOrigin(corner)
        block.SetSpacing(spacing)
        amr.SetSpacing(level, spacing)
        amr.SetAMRBox(level, 0, vtkAMRBox(corner, [5] * 3, spacing, [0] * 3, VTK_XYZ_GRID))
        amr.SetDataSet(level, 0, block)
    return amr


def test_refined_blocks_do_not_slide_when_they_are_made_anew():
    source, _ = series_source(range(3), [refined(start) for start in (0, 0, 2)])
    spline = simple.KineflowBSplineInterpolator(Input=source)
    for time, start in ((0.5, 0), (1.5, 0), (2, 2)):
        frame = output_at(spline, time)
        assert frame.GetDataSet(1, 0).GetOrigin()[0] == start
        assert frame.GetAMRBox(1, 0).Contains(refined(start).GetAMRBox(1, 0))


def test_the_finest_level_of_amr_carries_the_particles():
    amr = refined(1)
    for level in range(2):
        add_array(
            amr.GetDataSet(level, 0).GetPointData(), "U", np.tile([0, 1.0 + level, 0], (125, 1))
        )
    vtkAMRUtilities.BlankCells(amr)
    tracer = make_tracer(source_of(amr), [[0.5, 0.2, 0.5], [2, 0.2, 0.5]])
    assert particles_at(tracer, 0.5)[0].points[:, 1] == pytest.approx([0.7, 1.2])


def test_arrays_with_a_block_for_each_component_are_read_as_any_other(tmp_path):
    def apart(step):
        data = step.GetPointData()
        for name, kind in (("U", "float64"), ("Label", "int32")):
            array = vtkSOADataArrayTemplate[kind]()
            array.DeepCopy(data.GetArray(name))
            array.SetName(name)
            data.AddArray(array)
        return step

    steps = [wind(0.1 * t) for t in range(4)]
    for t, step in enumerate(steps):
        add_array(step.GetPointData(), "Label", np.tile(np.int32([t, 7]), (12, 1)))
    source, _ = series_source(range(4), [apart(step) for step in steps])
    alive, _ = particles_at(make_tracer(source, [[0.1, 0.5, 0.5]]), 3)
    assert alive.points[0, 0] == pytest.approx(0.55)
    coarse = simple.KineflowDecimateTetrahedra(Input=source, TargetReduction=0)
    for series in (
        simple.KineflowBSplineInterpolator(Input=source),
        saved(source, tmp_path),
        coarse,
    ):
        arrays = output_at(series, 2).GetPointData()
        assert arrays.GetArray("U").GetTuple(5) == pytest.approx((0.2, 0, 0))
        assert arrays.GetArray("Label").GetTuple(5) == (2, 7)
