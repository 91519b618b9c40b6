"""Imported in the GUI's Python shell by bench_sweep.py."""

import time

import sweep_jobs
from in_gui import RESULTS, report
from paraview import simple
from sweep_inputs import Case


def time_in_gui(label, case):
    """The job's own time, and then that of showing its result."""
    work = getattr(sweep_jobs, case["job"])(Case(**case), RESULTS)
    seconds = work.seconds_for(work.times)
    start = time.perf_counter()
    if work.proxy and not work.algorithm.GetOutputDataObject(0).IsA("vtkTable"):
        view = simple.GetActiveViewOrCreate("RenderView")
        view.ViewTime = work.times[-1]
        simple.Show(work.proxy, view)
        view.ResetCamera()
        simple.Render(view)
        view.SMProxy.GetRenderWindow().WaitForCompletion()
    report(**{label: [seconds, time.perf_counter() - start]})
    for _, source in sorted(simple.GetSources().items(), key=lambda item: -int(item[0][1])):
        simple.Delete(source)
