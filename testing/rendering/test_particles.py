"""Kineflow Particles against ParaView's own pictures of sphere glyphs."""

import numpy as np
import pytest
from memory_series import add_array, make_cloud
from paraview import simple
from pictures import builds_of, count_executions, is_drawn, look, mismatch, picture_of
from tracing import make_tracer, source_of


def spheres_at(source, radius):
    glyphs = simple.Glyph(
        Input=source, GlyphType="Sphere", GlyphMode="All Points", ScaleFactor=2 * radius
    )
    glyphs.ScaleArray = ["POINTS", "No scale array"]
    glyphs.OrientationArray = ["POINTS", "No orientation array"]
    glyphs.GlyphType.ThetaResolution = glyphs.GlyphType.PhiResolution = 48
    return glyphs


def pictures_of(view, displays):
    for shown in displays:
        for display in displays:
            display.Visibility = int(display is shown)
        yield picture_of(view)


def helix(count=40, **properties):
    seeds = np.random.default_rng(2).uniform(-0.3, 0.3, (count, 3))
    return make_tracer(simple.KineflowSyntheticFlow(Resolution=3), seeds, **properties)


@pytest.mark.parametrize("camera", ["Perspective", "Wide", "Parallel", "Stereo"])
@pytest.mark.parametrize(
    "color", [None, ("POINTS", "Velocity", "Magnitude"), ("POINTS", "ParticleId")]
)
def test_sprites_look_as_true_spheres_do(view, camera, color):
    tracer = helix()
    sprites = simple.Show(tracer, view, ParticleRadius=0.07)
    assert sprites.Representation == "Kineflow Particles"
    glyphs = simple.Show(spheres_at(tracer, 0.07), view)
    for display in (sprites, glyphs):
        display.ColorArrayName = ["POINTS", ""]
        display.DiffuseColor, display.Specular = [0.9, 0.6, 0.2], 0.3
        if color:
            simple.ColorBy(display, color)
    look(view, tracer, 2)
    view.CameraParallelProjection, view.CameraParallelScale = camera == "Parallel", 0.6
    if camera == "Wide":
        view.CameraViewAngle = 90
        view.GetActiveCamera().Dolly(2.7)
    if camera == "Stereo":
        view.StereoRender, view.StereoType, view.EyeAngle = 1, "Interlaced", 12
    for view.ViewTime in (0.5, 2.25):
        assert mismatch(*pictures_of(view, (sprites, glyphs))) < 0.03


def cloud(offset=0):
    points = make_cloud(np.array([[-1, 0, 0], [0, 0, 0], [1, 0, 0]]) + offset)
    add_array(points.GetPointData(), "ParticleAge", np.array([0, 2, 5.0]))
    add_array(points.GetPointData(), 'Kind "1"; discard', np.array([7, 3, 7]))
    add_array(points.GetPointData(), "Color", np.eye(3, dtype=np.uint8) * 255)
    return source_of(points)


def centres_in(view, source, **properties):
    display = simple.Show(source, view, Representation="Kineflow Particles", ParticleRadius=0.4)
    display.ColorArrayName, display.Ambient, display.Diffuse = ["POINTS", ""], 1, 0
    for name, value in properties.items():
        setattr(display, name, value)
    look(view, source, 0, (0, -1, 0))
    view.CameraParallelProjection, view.CameraParallelScale = 1, 1.5
    return display, lambda: picture_of(view)[150, [100, 200, 300, 0]]


def test_particles_fade_with_age_even_far_from_the_origin(view):
    _, colors = centres_in(view, cloud(5e7), FadingAge=4)
    young, half, gone, background = colors()
    assert list(young) == [255] * 3
    assert np.allclose(half, (255 + background) / 2, atol=2)
    assert np.array_equal(gone, background)


def test_a_sphere_may_be_larger_than_the_view_and_have_its_centre_outside(view):
    display, _ = centres_in(view, source_of(make_cloud([[0, 0, 0], [0, 0, 9]])), ParticleRadius=3)
    view.CameraFocalPoint, view.CameraPosition = [2.5, 0, 0], [2.5, -20, 0]
    picture = picture_of(view)
    z, x = np.mgrid[-1.495:1.5:0.01, 0.505:4.5:0.01]
    assert ((picture[:, :, 0] > 250) != (np.hypot(x, z) < display.ParticleRadius)).sum() < 400


def test_small_differences_of_a_large_value_and_blocks_without_it_have_their_colours(view):
    measured = make_cloud([[-1, 0, 0], [0, 0, 0]])
    add_array(measured.GetPointData(), "Time", 1.7e9 + np.array([0, 1.0]))
    blocks = simple.GroupDatasets(Input=[source_of(measured), source_of(make_cloud([[1, 0, 0]]))])
    display, colors = centres_in(view, blocks)
    simple.ColorBy(display, ("POINTS", "Time"))
    display.LookupTable.RGBPoints = [1.7e9, 0, 0, 1, 1.7e9 + 1, 1, 0, 0]
    display.LookupTable.NanColor = [0, 1, 0]
    assert colors()[:3].tolist() == [[0, 0, 255], [255, 0, 0], [0, 255, 0]]


def test_categories_and_given_colours(view):
    display, colors = centres_in(view, cloud())
    simple.ColorBy(display, ("POINTS", 'Kind "1"; discard'))
    table = display.LookupTable
    table.InterpretValuesAsCategories, table.Annotations = 1, ["3", "a", "7", "b"]
    table.IndexedColors = [1, 0, 0, 0, 1, 0]
    assert colors()[:3].tolist() == [[0, 255, 0], [255, 0, 0], [0, 255, 0]]
    simple.ColorBy(display, ("POINTS", "Color"))
    display.MapScalars = 0
    assert np.array_equal(colors()[:3], 255 * np.eye(3))


def test_a_frame_uploads_once_and_moving_the_camera_not_at_all(view):
    tracer = helix(StartTime=1, UseStartTime=1)
    display = simple.Show(tracer, view)
    look(view, tracer, 2)
    view.ViewTime = 0
    assert not is_drawn(picture_of(view)).any()
    view.ViewTime = 1
    assert is_drawn(picture_of(view)).sum() >= 40
    builds = builds_of(display, "Particles")
    for view.ViewTime in np.linspace(1.1, 4, 100):
        simple.Render(view)
    assert builds_of(display, "Particles") == builds + 100
    executions = count_executions(tracer)
    for _ in range(100):
        view.GetActiveCamera().Azimuth(1)
        simple.Render(view)
    assert (executions, builds_of(display, "Particles")) == ([], builds + 100)


@pytest.mark.parametrize("parallel", [0, 1])
def test_small_particles_show_on_their_plane_and_hide_behind_it(view, parallel):
    plane = simple.Plane(XResolution=9, YResolution=9)
    simple.Show(plane, view, DiffuseColor=[0, 0, 1])
    points = simple.Transform(Input=plane)
    points.Transform.Scale = [0.9, 0.9, 0.9]
    simple.Show(
        points,
        view,
        Representation="Kineflow Particles",
        ParticleRadius=0.01,
        DiffuseColor=[1, 0, 0],
    )
    look(view, plane, 0, (0, -0.3, 1))
    view.CameraParallelProjection, view.CameraParallelScale = parallel, 0.65
    red_pixels = []
    for height in (0.1, 0, -0.015):
        points.Transform.Translate = [0, 0, height]
        picture = picture_of(view)
        red_pixels.append((picture[:, :, 0] > picture[:, :, 2]).sum())
    assert red_pixels[0] > 1000
    assert red_pixels[1] == pytest.approx(red_pixels[0], rel=0.15)
    assert red_pixels[2] == 0


def test_the_points_of_any_data_are_drawn_alike(view):
    image = simple.Wavelet(WholeExtent=[0, 3, 0, 3, 0, 3])
    grid = simple.AppendDatasets(Input=image)
    sources = [
        simple.MaskPoints(Input=image, OnRatio=1),
        grid,
        simple.GroupDatasets(Input=[image, grid]),
    ]
    displays = [
        simple.Show(source, view, Representation="Kineflow Particles", ParticleRadius=0.2)
        for source in sources
    ]
    for display in displays:
        simple.ColorBy(display, ("POINTS", "RTData"))
    look(view, image, 0)
    expected, *others = pictures_of(view, displays)
    assert [mismatch(picture, expected) for picture in others] == [0, 0]


@pytest.mark.parametrize("radius", [0.01, 0.06])
@pytest.mark.parametrize("is_parallel", [False, True])
def test_a_dense_cloud_looks_as_its_parts_do(view, radius, is_parallel):
    """Hidden spheres are left out of the whole, but the parts are too small for that."""
    points = np.random.default_rng(3).uniform(99, 100, (180_000, 3))
    sources = [source_of(make_cloud(part)) for part in (points, *np.split(points, 4))]
    look(view, sources[0], 0)
    view.CameraParallelProjection, view.CameraParallelScale = is_parallel, 1.2
    pictures = []
    for shown in (sources[:1], sources[1:]):
        simple.HideAll(view)
        for source in shown:
            simple.Show(source, view, Representation="Kineflow Particles", ParticleRadius=radius)
        pictures.append(picture_of(view))
    assert mismatch(*pictures) < 0.001
