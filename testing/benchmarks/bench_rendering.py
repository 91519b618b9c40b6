"""Times frames of Kineflow's representations beside ParaView's own, in one view."""

import statistics
import sys
import time
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parents[1] / "support")]

import numpy as np
from memory_series import add_array, make_cloud, make_grid
from paraview import simple
from pictures import look
from series_tools import series_source
from vtkmodules.vtkCommonDataModel import VTK_QUAD

KEYS, FRAMES = 8, 7


def waving_sheet(point_count):
    side = round(point_count**0.5)
    x, y = np.mgrid[:side, :side].reshape(2, -1).astype(np.float32) / side
    corners = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    quads = corners + np.array([0, side, side + 1, 1])
    mesh, steps = make_grid(np.c_[x, y, x], quads, VTK_QUAD), []
    for key in range(KEYS):
        height = 0.1 * np.sin(key + 9 * x) * np.cos(7 * y)
        steps.append(make_grid(np.c_[x, y, height], np.empty((0, 4))))
        steps[-1].SetCells(VTK_QUAD, mesh.GetCells())
        add_array(steps[-1].GetPointData(), "Value", height)
    return series_source(range(KEYS), steps)[0]


def drifting_cloud(count):
    rest, steps = np.random.default_rng(5).random((count, 3)), []
    for key in range(KEYS):
        steps.append(make_cloud(rest + 0.01 * key))
        add_array(steps[-1].GetPointData(), "Value", (rest[:, 0] + 0.01 * key).astype(np.float32))
    return series_source(range(KEYS), steps)[0]


def seconds_a_frame(view, source, times, **properties):
    """The median, after a first frame that builds buffers and shaders."""
    display = simple.Show(source, view, **properties)
    simple.ColorBy(display, ("POINTS", "Value"))
    seconds = []
    for frame_time in times:
        start = time.perf_counter()
        view.ViewTime = frame_time
        simple.Render(view)
        view.SMProxy.GetRenderWindow().WaitForCompletion()
        seconds.append(time.perf_counter() - start)
    simple.Hide(source, view)
    return statistics.median(seconds[1:])


def time_playback(view, point_count):
    sheet = waving_sheet(point_count)
    look(view, sheet, 0)
    times = np.linspace(0.1, KEYS - 1.1, FRAMES + 1)
    still = seconds_a_frame(view, sheet, np.full_like(times, 3), Representation="Surface")
    spline = simple.KineflowBSplineInterpolator(Input=sheet)
    frames = {
        "Kineflow Playback": seconds_a_frame(view, simple.OutputPort(spline, 1), times),
        "Temporal Interpolator": seconds_a_frame(
            view, simple.TemporalInterpolator(Input=sheet), times, Representation="Surface"
        ),
    }
    print(f"A surface of {point_count:,} points: a still redraw takes {still:.3f} s")
    for name, seconds in frames.items():
        print(f"  {name:26} {seconds:8.3f} s a frame, {seconds / still:.2f} redraws", flush=True)


def time_particles(view, count):
    cloud = drifting_cloud(count)
    look(view, cloud, 0)
    times, radius = range(KEYS), 3**0.5 / 500
    stock = seconds_a_frame(
        view, cloud, times, Representation="Point Gaussian", GaussianRadius=radius
    )
    own = seconds_a_frame(
        view, cloud, times, Representation="Kineflow Particles", ParticleRadius=radius
    )
    print(f"{count:,} new positions a frame")
    print(f"  {'Point Gaussian':26} {stock:8.3f} s a frame")
    print(f"  {'Kineflow Particles':26} {own:8.3f} s a frame, {stock / own:.1f} times as fast")


def main():
    simple._DisableFirstRenderCameraReset()
    view = simple.CreateView("RenderView", ViewSize=[1200, 900])
    for point_count in (100_000, 1_000_000):
        time_playback(view, point_count)
    for count in (10_000, 1_000_000):
        time_particles(view, count)


main()
