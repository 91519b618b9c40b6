"""Times FTLE on a 128 cubed grid beside the bare tracer, with the grid's points as its seeds."""

import statistics
import time

from paraview import simple

RUNS, SIDE, DURATION = 3, 128, 2
CASES = {
    "ABC, periodic": ("ABC", {"PeriodicTranslations": [1, 0, 0, 0, 1, 0, 0, 0, 2]}),
    "Spiral, open": ("Spiral", {}),
}


def rate_of(proxy, warm_time, end):
    """Every step has been prepared by the time that the clock starts."""
    algorithm = proxy.GetClientSideObject()
    algorithm.UpdateTimeStep(warm_time)
    runs = []
    for _ in range(RUNS):
        algorithm.Modified()
        start = time.perf_counter()
        algorithm.UpdateTimeStep(end)
        runs.append(time.perf_counter() - start)
    steps = algorithm.GetOutputDataObject(0).GetFieldData().GetArray("StepsTaken").GetValue(0)
    simple.Delete(proxy)
    return statistics.median(runs), steps


def main():
    for name, (case, properties) in CASES.items():
        flow = simple.KineflowSyntheticFlow(
            Case=case, Resolution=41, Duration=DURATION, NumberOfSteps=11
        )
        grid = simple.FastUniformGrid(WholeExtent=[0, SIDE - 1] * 3)
        seeds = simple.Transform(Input=grid)
        seeds.Transform.Scale = [side / (SIDE - 1) for side in (1, 1, 2)]
        seeds.Transform.Translate = [-0.5, -0.5, -1]
        print(name)
        results = {
            "Tracer": rate_of(
                simple.KineflowParticleTracer(Input=flow, SeedSource=seeds, **properties),
                DURATION,
                DURATION,
            ),
            "FTLE": rate_of(
                simple.KineflowFTLE(
                    Input=flow, IntegrationTime=DURATION, Dimensions=[SIDE] * 3, **properties
                ),
                0,
                0,
            ),
        }
        for tool, (seconds, steps) in results.items():
            print(f"  {tool:8} {seconds:6.2f} s, {steps / SIDE**3:.1f} steps a point")
        share = results["Tracer"][0] / results["FTLE"][0]
        print(f"  FTLE does the tracer's steps at {100 * share:.0f} % of its rate", flush=True)


main()
