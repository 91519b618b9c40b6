"""Saved pictures, and the lives of views and representations."""

import gc

import numpy as np
import pytest
from paraview import simple
from pictures import look, mismatch, picture_of, read_picture
from series_tools import reduce_and_interpolate
from vtkmodules.vtkCommonCore import vtkWeakReference


def playback():
    source = simple.KineflowSyntheticStructure(NumberOfPoints=6000, NumberOfSteps=100)
    keys, spline = reduce_and_interpolate(source)
    return [source, keys, spline], simple.OutputPort(spline, 1)


def particles():
    flow = simple.KineflowSyntheticFlow(Resolution=3, Duration=18)
    tracer = simple.KineflowParticleTracer(Input=flow)
    tracer.Emitter.Center, tracer.Emitter.Radius = [0.25, 0, -0.8], 0.15
    return [flow, tracer], tracer


@pytest.mark.parametrize("make", [playback, particles])
def test_saved_screenshots_and_animations_show_their_times(view, tmp_path, make):
    pipeline, port = make()
    simple.Show(port, view)
    look(view, pipeline[0], 0)
    scene = simple.GetAnimationScene()
    scene.UpdateAnimationUsingDataTimeSteps()
    scene.PlayMode, scene.NumberOfFrames = "Sequence", 4
    simple.SaveAnimation(str(tmp_path / "frame.png"), view, ImageResolution=[400, 300])
    frames = [read_picture(path) for path in sorted(tmp_path.glob("frame.*.png"))]
    assert len(frames) == 4
    for index in (2, 0, 3, 1):
        scene.AnimationTime = 6 * index
        simple.SaveScreenshot(str(tmp_path / "still.png"), view, ImageResolution=[400, 300])
        assert mismatch(frames[index], picture_of(view)) < 0.01
        assert mismatch(frames[index], read_picture(tmp_path / "still.png")) < 0.01
        assert mismatch(frames[index], frames[index - 1]) > 0.1


def watch(proxy):
    reference = vtkWeakReference()
    reference.Set(proxy.GetClientSideObject())
    return reference


@pytest.mark.parametrize("make", [playback, particles])
def test_two_views_outlive_each_other_and_nothing_outlives_them(make):
    pipeline, port = make()
    simple._DisableFirstRenderCameraReset()
    view, other = (
        simple.CreateView("RenderView", ViewSize=[400, 300], OrientationAxesVisibility=0)
        for _ in range(2)
    )
    for each in (view, other):
        each.ViewTime = 7.3
        simple.Show(port, each)
        look(each, pipeline[0], 0)
    expected = picture_of(view)
    assert mismatch(picture_of(other), expected) == 0
    simple.Hide(port, other)
    assert np.ptp(picture_of(other), axis=(0, 1)).max() == 0
    simple.Show(port, other)
    assert mismatch(picture_of(other), expected) == 0
    watched = [watch(simple.GetRepresentation(port, each)) for each in (view, other)]
    watched += [watch(proxy) for proxy in pipeline]
    simple.Delete(other)
    del other, each, port
    assert mismatch(picture_of(view), expected) == 0
    while pipeline:
        simple.Delete(pipeline.pop())
    assert np.ptp(picture_of(view), axis=(0, 1)).max() == 0
    simple.Delete(view)
    gc.collect()
    assert [reference.Get() for reference in watched] == [None] * len(watched)


def test_the_error_chart_shows_the_keys_over_time():
    (_, keys, _), _ = playback()
    chart = simple.CreateView("XYChartView")
    display = simple.Show(simple.OutputPort(keys, 1), chart)
    assert "Key Frames" in display.SeriesVisibility
    assert (display.UseIndexForXAxis, display.XArrayName) == (0, "Time")
    simple.Delete(chart)
