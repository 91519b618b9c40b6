"""Run on every rank by test_series.py: FOLDER. Each rank leaves what it saw there."""

import pickle
import sys
from pathlib import Path
from time import monotonic

import numpy as np
from flow_cases import leaves, times_of
from paraview import simple
from piece_series import CASES, TIMES, blocks_at, load, piece_source
from series_tools import arrays_at, output_at, reduce_and_interpolate, table_of
from tetrahedra import points_of, summary_of, tets_of, values_of
from vtkmodules.vtkCommonCore import vtkLogger, vtkOutputWindow, vtkStringOutputWindow
from vtkmodules.vtkParallelCore import vtkMultiProcessController

CONTROLLER = vtkMultiProcessController.GetGlobalController()
RANK, RANKS = CONTROLLER.GetLocalProcessId(), CONTROLLER.GetNumberOfProcesses()
IS_LAST, FOLDER = RANK == RANKS - 1, Path(sys.argv[1])
START, windows = monotonic(), []


def take_messages():
    text = windows.pop().GetOutput() if windows else ""
    windows.append(vtkStringOutputWindow())
    vtkOutputWindow.SetInstance(windows[0])
    return text


def reduce(case, **properties):
    source, series = piece_source(case)
    reducer, motion = reduce_and_interpolate(source, **properties)
    frames = [blocks_at(motion, time) for time in TIMES]
    return {
        "keys": times_of(reducer),
        "table": table_of(reducer),
        "frames": frames,
        "reads": list(series.reads),
    }


def reduce_large():
    """It is too large to be kept or sampled whole. Gives each array's worst error and change."""
    source = simple.KineflowSyntheticStructure(NumberOfPoints=120000, NumberOfSteps=136)
    reducer, motion = reduce_and_interpolate(source, Tolerance=0.02, Arrays=["Points", "Stress"])
    first, worst = arrays_at(source, 0), {}
    for time in times_of(source)[1::3]:
        truth, frame = arrays_at(source, time), arrays_at(motion, time)
        for name in ("Points", "Stress"):
            gaps = [np.abs(truth[name] - each[name]).max() for each in (frame, first)]
            worst[name] = np.maximum(gaps, worst.get(name, 0))
    return {"keys": times_of(reducer), "worst": worst, "points": len(first["Points"])}


def count_faces(case):
    """Of each act of the playback model."""
    motion = simple.KineflowBSplineInterpolator(Input=piece_source(case)[0])
    simple.ExtractBlock(Input=simple.OutputPort(motion, 1))  # the model is made for a consumer
    model = output_at(motion, 0, port=1)
    acts = [block for block in leaves(model) if block.IsA("vtkPolyData")]
    return {"blocks": model.GetNumberOfBlocks(), "faces": [a.GetNumberOfCells() for a in acts]}


def draw_translucent():
    motion = simple.KineflowBSplineInterpolator(Input=piece_source("moving")[0])
    view = simple.CreateView("RenderView", ViewSize=[50, 50])
    display, texts = simple.Show(simple.OutputPort(motion, 1), view), []
    for display.Opacity in (1, 0.5, 0.4):
        simple.Render(view)
        texts.append(take_messages())
    simple.Delete(view)
    return texts


def save(case):
    source, series = piece_source(case)
    path = FOLDER / f"{case} {RANKS}.kfm"
    simple.SaveData(str(path), proxy=source, Tolerance=0.001, MemoryBudget=0.1)
    return series.reads


def save_noise():
    """An image whose pieces take several pages each."""
    noise = simple.RandomAttributes(
        Input=simple.Wavelet(WholeExtent=[0, 99] * 3), DataType="Double"
    )
    noise.GeneratePointVectors = 1
    simple.SaveData(str(FOLDER / f"noise {RANKS}.kfm"), proxy=noise)
    return float(values_of(output_at(noise, 0).GetPointData(), "RandomPointVectors").sum())


def decimate(case):
    coarse = simple.KineflowDecimateTetrahedra(
        Input=piece_source(case)[0], TargetReduction=1, MaximumError=0.1, Arrays=["Heat"]
    )
    grid = output_at(coarse, 2)
    seen = {"summary": summary_of(coarse), "corners": np.empty((0, 4, 4))}
    if grid.GetNumberOfCells():
        rows = np.column_stack([points_of(grid), values_of(grid.GetPointData(), "Heat")])
        seen["corners"] = rows[tets_of(grid)]
    figures = ("Reduction", "WorstRelativeError", "WorstErrors")
    return seen | {name: values_of(grid.GetFieldData(), name)[0] for name in figures}


def cancel_on_last_rank(proxy):
    """Whenever it works. Returns the observer."""

    def cancel(algorithm, _):
        if IS_LAST and 0.02 < algorithm.GetProgress() < 1:
            algorithm.SetAbortExecute(1)

    return proxy.GetClientSideObject().AddObserver("ProgressEvent", cancel)


def upset(make, how):
    """What is left after a failure on the last rank, and whether the filter works afterwards."""
    source, series = piece_source("static")
    proxy = make(source)
    observer = cancel_on_last_rank(proxy) if how == "cancel" else 0
    if IS_LAST and how != "cancel":
        series.broken = {0} if how == "first step" else {2}
    cells = output_at(proxy, 0.15).GetNumberOfCells()
    text, series.broken = take_messages(), set()
    proxy.GetClientSideObject().RemoveObserver(observer)
    proxy.GetClientSideObject().SetAbortExecute(0)
    series.Modified()
    proxy.SMProxy.MarkModified(source.SMProxy)
    return {"cells": cells, "text": text, "later": output_at(proxy, 3).GetNumberOfCells()}


def upset_writer(how):
    source, series = piece_source("static")
    path = FOLDER / f"upset {RANKS}" / how / "earlier.kfm"
    if RANK == 0 and how != "no folder":
        path.parent.mkdir(parents=True)
        path.write_text("earlier")
    writer = simple.servermanager.writers.KineflowModelWriter(Input=source, FileName=str(path))
    if how == "cancel":
        cancel_on_last_rank(writer)
    series.broken = {40} if IS_LAST and how == "later step" else set()
    writer.UpdatePipeline()
    return take_messages()


def upset_reader():
    """Only the last rank cannot find the file."""
    path = FOLDER / ("absent.kfm" if IS_LAST else f"static {RANKS}.kfm")
    reader = simple.KineflowModelReader(FileName=str(path))
    cells = [output_at(reader, time).GetNumberOfElements(1) for time in (1, 2)]
    return {"cells": cells, "text": take_messages()}


def jobs():
    for case in CASES:
        yield ("reduce", case), lambda case=case: reduce(case, Tolerance=0.003)
        yield ("save", case), lambda case=case: save(case)
    yield ("reduce", "count"), lambda: reduce("moving", NumberOfKeyFrames=14)
    yield ("reduce", "clusters"), lambda: reduce("blocks", NumberOfKeyFrames=15, Method=1)
    for case in ("breaking", "remeshed", "blocks", "first rank empty"):
        yield ("faces", case), lambda case=case: count_faces(case)
    yield "large", reduce_large
    for path in sorted(FOLDER.glob("*.kfm")):
        if path.stem[:-2] in CASES and path.stem[-1] != str(RANKS):
            yield ("load", path.stem[:-2], int(path.stem[-1])), lambda path=path: load(path)
    yield "noise", save_noise
    for case in ("static", "no ghosts", "first rank empty", "remeshed"):
        yield ("decimate", case), lambda case=case: decimate(case)
    filters = {
        "reducer": lambda source: simple.KineflowKeyFrameReducer(Input=source),
        "interpolator": lambda source: simple.KineflowBSplineInterpolator(Input=source),
        "decimation": lambda source: simple.KineflowDecimateTetrahedra(Input=source),
    }
    for name, make in filters.items():
        for how in ["first step", "later step"] + ["cancel"] * (name != "interpolator"):
            yield ("upset", name, how), lambda make=make, how=how: upset(make, how)
    for how in ("later step", "cancel", "no folder"):
        yield ("upset", "writer", how), lambda how=how: upset_writer(how)
    yield ("upset", "reader"), upset_reader
    yield "translucent", draw_translucent


def main():
    vtkLogger.SetStderrVerbosity(vtkLogger.VERBOSITY_OFF)
    take_messages()
    seen = {}
    for name, job in jobs():
        print(
            f"{RANK} {name} {monotonic() - START:.1f} s\n", end="", file=sys.__stderr__, flush=True
        )  # shows where a hang was
        seen[name] = job()
        text = take_messages()
        assert not text, (name, text)
        for _, proxy in sorted(simple.GetSources().items(), key=lambda item: -int(item[0][1])):
            simple.Delete(proxy)
    (FOLDER / f"seen {RANKS} {RANK}.pickle").write_bytes(pickle.dumps(seen))


try:
    main()
finally:
    vtkOutputWindow.SetInstance(None)
