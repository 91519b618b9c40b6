"""Kineflow Playback against ParaView's own pictures of the interpolator's first port."""

import numpy as np
import pytest
from flow_cases import times_of
from memory_series import add_array, make_grid
from paraview import simple
from paraview_versions import TRANSLATION, create_texture
from pictures import builds_of, count_executions, look, mismatch, picture_of
from series_tools import reduce_and_interpolate, series_source
from vtkmodules.vtkCommonDataModel import VTK_LINE, VTK_QUAD, vtkMultiBlockDataSet
from vtkmodules.vtkCommonTransforms import vtkTransform
from vtkmodules.vtkFiltersGeneral import vtkTransformPolyDataFilter
from vtkmodules.vtkFiltersSources import vtkTexturedSphereSource


def show_both(view, spline, color=None, stock=None, **properties):
    played = simple.Show(simple.OutputPort(spline, 1), view)
    assert played.Representation == "Kineflow Playback"
    plain = simple.Show(stock or spline, view, Representation="Surface")
    for display in (plain, played):
        display.ColorArrayName = ["POINTS", ""]
        if color:
            simple.ColorBy(display, color)
        for name, value in properties.items():
            if display is played or name not in ("ShowEdges", "GraphicsMemory"):
                setattr(display, name, value)
    if color:
        played.LookupTable.AutomaticRescaleRangeMode = "Never"
    if properties.get("ShowEdges"):
        plain.Representation = "Surface With Edges"
    return played, plain


def check_pictures(view, displays, times, allowed=0.01):
    pictures = []
    for time in times:
        view.ViewTime = time
        for shown in displays:
            for display in displays:
                display.Visibility = int(display is shown)
            pictures.append(picture_of(view))
        assert mismatch(*pictures[-2:]) < allowed, time
    assert len(times) == 1 or mismatch(pictures[0], pictures[-1]) > 3 * allowed


def bridge(**properties):
    source = simple.KineflowSyntheticStructure(NumberOfPoints=6000, NumberOfSteps=200)
    return source, *reduce_and_interpolate(source, **properties)


@pytest.mark.parametrize(
    ("color", "properties"),
    [
        (None, {}),
        (("POINTS", "Stress"), {}),
        (("POINTS", "Displacement", "Magnitude"), {"ShowEdges": 1}),
        (("POINTS", "Displacement", "Z"), {"Opacity": 0.4}),
        (("POINTS", "Stress"), {"InterpolateScalarsBeforeMapping": 0, "Specular": 0.6}),
        (("CELLS", "Part"), {"GraphicsMemory": 0}),
        (None, {TRANSLATION: [5, 0, 3], "Orientation": [0, 10, 20], "Interpolation": "PBR"}),
    ],
)
def test_a_collapse_looks_as_the_ordinary_data_does(view, color, properties):
    _, _, spline = bridge()
    displays = show_both(view, spline, color, **properties)
    look(view, spline, 0)
    view.GetActiveCamera().Dolly(1.5)
    check_pictures(view, displays, [0, 11.7, 3.33, 7.9, 18, 25], 0.02)


def test_colour_maps_span_all_times_and_may_be_logarithmic(view):
    _, _, spline = bridge()
    displays = show_both(view, spline, ("POINTS", "Displacement", "Magnitude"))
    colors = displays[0].LookupTable
    assert colors.RGBPoints[0] == 0 and colors.RGBPoints[-4] > 40
    colors.RescaleTransferFunction(0.5, 20)
    colors.MapControlPointsToLogSpace()
    colors.UseLogScale = colors.UseAboveRangeColor = 1
    colors.AboveRangeColor, colors.NumberOfTableValues = [0, 1, 0], 7
    look(view, spline, 0)
    check_pictures(view, displays, [4, 12.3], 0.03)


@pytest.mark.parametrize(
    ("name", "color", "shares", "zoom"),
    [
        ("frame_elcentro", ("POINTS", "VonMises"), [0.05, 0.93, 0.5777], 1),
        ("blow_restart", ("POINTS", "THICKNESS"), [0.05, 0.6], 1),
        ("mug", ("POINTS", "convected"), [0.03, 0.31], 1),
        ("dyna_shell", ("POINTS", "Temperature"), [0.05, 0.93], 1),
        ("sphere_drop_layers", ("CELLS", "alpha.water"), [0.02, 0.64, 0.93], 3),
    ],
)
def test_real_analyses_look_as_the_ordinary_data_does(view, data_file, name, color, shares, zoom):
    _, spline = reduce_and_interpolate(simple.OpenDataFile(data_file(name)))
    times = times_of(spline)
    displays = show_both(view, spline, color)
    look(view, spline, times[-1], (1, 0.5, 1.5))
    view.GetActiveCamera().Dolly(zoom)
    check_pictures(view, displays, np.interp(shares, [0, 1], [times[0], times[-1]]), 0.004)


@pytest.mark.parametrize("applied", [0, 1])
def test_a_displacement_is_scaled_and_never_applied_twice(view, data_file, applied):
    def frame(applies):
        reader = simple.OpenDataFile(data_file("frame_elcentro"))
        reader.ApplyDisplacements = applies
        return reduce_and_interpolate(reader, Arrays=["DISPL"], Tolerance=0.002)[1]

    warped = simple.WarpByVector(Input=frame(0), Vectors=["POINTS", "DISPL"], ScaleFactor=40)
    played, plain = show_both(view, frame(applied), stock=warped)
    played.DisplacementArray, played.DisplacementScale = "DISPL", 40
    look(view, warped, 5.78)
    check_pictures(view, (played, plain), [5.78, 2.31])
    if applied:
        played.DisplacementArray = "None"
        check_pictures(view, (played, plain), [5.78])


def shells_and_beams(t):
    """Far from the origin. The label changes at step 3, and a shell is hidden at step 5."""
    points = np.array([[x, y, 0.1 * t * x * y] for x in range(4) for y in range(2)]) + 5e6
    quads = np.array([[0, 2, 3, 1]]) + 2 * np.arange(3)[:, None]
    data, shells = vtkMultiBlockDataSet(), make_grid(points, quads, VTK_QUAD)
    beams = make_grid(points + np.array([0, 0, 1]), quads[:, :2], VTK_LINE)
    for block in (shells, beams):
        add_array(block.GetCellData(), "Label", np.array([1, 2 + (t >= 3), 0]))
        add_array(block.GetCellData(), "Strain", np.outer([1, 2, np.nan], np.arange(6.0)) * t)
    add_array(shells.GetCellData(), "vtkGhostType", np.array([32 * (t >= 5), 0, 0], np.uint8))
    data.SetBlock(0, shells)
    data.SetBlock(1, beams)
    return data


@pytest.mark.parametrize("color", ["Label", "Strain"])
def test_shells_beams_labels_and_hidden_cells(view, color):
    source, _ = series_source(range(8), [shells_and_beams(t) for t in range(8)])
    _, spline = reduce_and_interpolate(source)
    displays = show_both(view, spline, ("CELLS", color), LineWidth=4)
    look(view, spline, 7)
    check_pictures(view, displays, [1.5, 3.2, 2.9, 6.4], 0.02)


def test_textures_and_normals_turn_with_the_surface(view, tmp_path):
    sphere = vtkTexturedSphereSource()
    sphere.SetThetaResolution(16)
    sphere.Update()
    sphere.GetOutput().GetPointData().GetTCoords().SetName("TCoords")
    source, _ = series_source(range(12), [turned(sphere.GetOutput(), 20 * t) for t in range(12)])
    spline = simple.KineflowBSplineInterpolator(Input=source)
    simple.Show(
        simple.Wavelet(),
        view,
        Representation="Surface",
        ColorArrayName="RTData",
        LookupTable=simple.GetColorTransferFunction("RTData"),
    )
    simple.ResetCamera(view)
    simple.SaveScreenshot(str(tmp_path / "texture.png"), view)
    simple.HideAll(view)
    texture = create_texture(str(tmp_path / "texture.png"))
    displays = show_both(
        view, spline, Texture=texture, SelectTCoordArray="TCoords", SelectNormalArray="Normals"
    )
    look(view, spline, 0)
    check_pictures(view, displays, [0.5, 6.7])
    assert np.ptp(picture_of(view)[130:170, 180:220], axis=2).max() > 50


def turned(surface, degrees):
    turn, transform = vtkTransformPolyDataFilter(), vtkTransform()
    transform.RotateX(degrees)
    turn.SetTransform(transform)
    turn.SetInputData(surface)
    turn.Update()
    turn.GetOutput().GetPointData().GetNormals().SetName("Normals")
    return turn.GetOutput()


def test_100_frames_execute_nothing_and_rebuild_nothing(view):
    pipeline = bridge()
    played = simple.Show(simple.OutputPort(pipeline[2], 1), view)
    simple.ColorBy(played, ("POINTS", "Stress"))
    played.SetScalarBarVisibility(view, True)
    look(view, pipeline[0], 0)
    first = picture_of(view)
    executions, builds = count_executions(*pipeline), builds_of(played, "Playback")
    scene = simple.GetAnimationScene()
    scene.UpdateAnimationUsingDataTimeSteps()
    for _ in range(100):
        scene.GoToNext()
    assert view.ViewTime == times_of(pipeline[0])[100]
    assert mismatch(picture_of(view), first) > 0.1
    view.GetActiveCamera().Azimuth(20)
    picture_of(view)
    assert (executions, builds_of(played, "Playback")) == ([], builds)
    assert builds > 0


def test_the_model_follows_the_pipeline_and_is_made_only_when_it_is_shown(view):
    source, _, spline = bridge()
    spline.UpdatePipeline(3)
    assert spline.GetDataInformation(1).GetNumberOfPoints() == 0
    displays = show_both(view, spline)
    picture_of(view)
    source.Case = "Tower"
    look(view, spline, 0)
    check_pictures(view, displays, [12.1])
