"""Times one job of bench_model.py: FOLDER TOOL SETTING JOB_AS_JSON."""

import json
import statistics
import sys
import time
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

from flow_cases import times_of
from paraview import simple
from pictures import look
from timing import peak_megabytes


def seconds_of(work, *arguments, **options):
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def write(job):
    source = simple.PassArrays(
        Input=simple.KineflowSyntheticStructure(**job["made"]),
        PointDataArrays=job["arrays"],
        CellDataArrays=["Part"],
    )
    times, algorithm = times_of(source.Input), source.GetClientSideObject()

    def read_plainly():
        return sum(seconds_of(algorithm.UpdateTimeStep, step_time) for step_time in times)

    before = read_plainly()
    seconds = seconds_of(simple.SaveData, job["write"], proxy=source)
    plain = min(before, read_plainly())  # it depends on the state of the allocator
    data = algorithm.GetOutputDataObject(0)
    values = data.GetNumberOfPoints() * (3 + data.GetPointData().GetNumberOfComponents())
    raw = 4 * values * len(times) / 1e9
    return {"seconds": seconds, "read": plain, "memory": peak_megabytes(), "raw": raw}


def read(job):
    before, reader = peak_megabytes(), simple.KineflowModelReader()
    start = time.perf_counter()
    reader.FileName = job["read"]
    algorithm = reader.GetClientSideObject()
    algorithm.UpdateTimeStep(0)
    seconds = time.perf_counter() - start
    frame = statistics.mean(
        seconds_of(algorithm.UpdateTimeStep, at) for at in times_of(reader)[:300]
    )
    return {"seconds": seconds, "frame": frame, "memory": peak_megabytes() - before}


def draw(view, moment):
    view.ViewTime = moment
    simple.Render(view)
    view.SMProxy.GetRenderWindow().WaitForCompletion()


def time_frames(reader, view, played):
    """By turns with still redraws of the ordinary surface, in a second view."""
    times, still = times_of(reader), simple.CreateView("RenderView", ViewSize=[1200, 900])
    middle = len(times) // 2
    for each, display in [
        (view, played),
        (still, simple.Show(reader, still, Representation="Surface")),
    ]:
        simple.ColorBy(display, ("POINTS", "Stress"))
        draw(each, times[middle])
        look(each, reader, 0)
        draw(each, times[middle])
    found = {}
    # Sums, so that the steps that start a new window count too.
    for name, moments in [("next", times[middle + 1 :][:100]), ("jump", times[7 :: middle // 10])]:
        pairs = [
            (seconds_of(draw, view, at), seconds_of(draw, still, times[middle])) for at in moments
        ]
        moving, redrawing = map(sum, zip(*pairs, strict=True))
        found |= {name: moving / redrawing, "still": redrawing / len(pairs)}
    return found


def play(job):
    """As in the GUI, the view is there before the file is opened."""
    view = simple.CreateView("RenderView", ViewSize=[1200, 900])
    sphere = simple.Show(simple.Sphere(), view)
    draw(view, 0)
    sphere.Visibility = 0
    start = time.perf_counter()
    reader = simple.OpenDataFile(job["play"])
    played = simple.Show(simple.OutputPort(reader, 1), view)
    view.ResetCamera()
    draw(view, 0)
    found = {"seconds": time.perf_counter() - start}
    times, frames = times_of(reader), reader.GetClientSideObject()
    found["frame"] = statistics.mean(seconds_of(frames.UpdateTimeStep, at) for at in times[:200])
    return found | time_frames(reader, view, played)


def main(_folder, _tool, _setting, job_as_json):
    job = json.loads(job_as_json)
    print("started", flush=True)
    work = next(work for work in (write, read, play) if work.__name__ in job)
    print(json.dumps(work(job)), flush=True)


main(*sys.argv[1:])
