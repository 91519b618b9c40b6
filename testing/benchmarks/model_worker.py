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
    times = times_of(reader)
    middle = len(times) // 2
    look(view, reader, 0)
    simple.ColorBy(played, ("POINTS", "Stress"))
    draw(view, times[middle])
    # The mean, so that the steps that start a new window count too.
    following = statistics.mean(seconds_of(draw, view, at) for at in times[middle + 1 :][:100])
    jumping = statistics.mean(seconds_of(draw, view, at) for at in times[7 :: len(times) // 11])
    played.Visibility = 0
    frames = reader.GetClientSideObject()
    found["frame"] = statistics.mean(seconds_of(frames.UpdateTimeStep, at) for at in times[:200])
    simple.ColorBy(simple.Show(reader, view, Representation="Surface"), ("POINTS", "Stress"))
    draw(view, times[middle + 50])
    still = statistics.mean(seconds_of(draw, view, times[middle + 50]) for _ in range(30))
    return {**found, "still": still, "next": following / still, "jump": jumping / still}


def main(_folder, _tool, _setting, job_as_json):
    job = json.loads(job_as_json)
    print("started", flush=True)
    work = next(work for work in (write, read, play) if work.__name__ in job)
    print(json.dumps(work(job)), flush=True)


main(*sys.argv[1:])
