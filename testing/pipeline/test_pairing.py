"""Compare Traces and Map To Seeds."""

import numpy as np
import pytest
from paraview import simple
from tracing import make_tracer, table_of
from vtkmodules.util.numpy_support import vtk_to_numpy

SEEDS = np.array([[0.1, 0, 0], [0.3, 0, 0], [0, 0.2, 0.85]])


def flow(case, steps=5):
    return simple.KineflowSyntheticFlow(Case=case, Resolution=4, Duration=4, NumberOfSteps=steps)


def output_of(proxy, time=0):
    proxy.UpdatePipeline(time)
    return proxy.GetClientSideObject().GetOutputDataObject(0)


@pytest.mark.parametrize("trace_type", ["Particles", "Pathlines"])
def test_the_distances_between_a_helix_and_a_spiral_are_exact(trace_type):
    seeds = SEEDS if trace_type == "Particles" else SEEDS[:2]
    spiral = make_tracer(flow("Spiral", steps=2), seeds, TraceType=trace_type)
    table = output_of(
        simple.KineflowCompareTraces(Input=spiral, Reference=make_tracer(flow("Helix"), seeds))
    )
    column = lambda name: vtk_to_numpy(table.GetColumnByName(name))  # noqa: E731
    times = np.arange(5.0)[:, None]
    radii, heights = np.hypot(seeds[:, 0], seeds[:, 1]), seeds[:, 2]
    gaps = np.hypot(
        radii * (1 - np.exp(-0.1 * times)), heights * (np.exp(0.2 * times) - 1) - 0.1 * times
    )
    gaps[heights * np.exp(0.2 * times) > 1] = np.nan
    np.testing.assert_array_equal(column("Time"), times[:, 0])
    np.testing.assert_allclose(column("MeanDistance"), np.nanmean(gaps, axis=1), atol=3e-5)
    np.testing.assert_allclose(column("WorstDistance"), np.nanmax(gaps, axis=1), atol=3e-5)
    np.testing.assert_allclose(
        column("CumulativeDistance"), np.cumsum(np.nanmean(gaps, axis=1)), atol=1e-4
    )
    np.testing.assert_array_equal(column("N Pairs"), np.isfinite(gaps).sum(axis=1))
    assert list(column("N Unpaired")) == [0, len(seeds) - 2, 0, 0, 0]


def test_what_cannot_be_paired_is_refused(messages):
    particles = make_tracer(flow("Helix"), SEEDS)
    streaks = make_tracer(flow("Helix"), SEEDS, TraceType="Streaklines")
    for other, words in (
        (streaks, "cannot be paired"),
        (simple.Sphere(), "no point array ParticleId"),
    ):
        assert (
            output_of(
                simple.KineflowCompareTraces(Input=other, Reference=particles)
            ).GetNumberOfRows()
            == 0
        )
        assert words in messages()


def test_exit_ages_are_mapped_onto_the_seeds_and_their_cells():
    seeds = simple.Plane(
        Origin=[0, 0, 0.5], Point1=[0.3, 0, 0.5], Point2=[0, 0, 0.95], YResolution=3
    )
    tracer = simple.KineflowParticleTracer(Input=flow("Helix"), SeedSource=seeds, ReleaseInterval=3)
    ended = simple.OutputPort(tracer, 1)
    output = output_of(simple.KineflowMapToSeeds(Input=[ended], SeedSource=seeds), 4)
    table = table_of(output)
    assert output.GetNumberOfPolys() == 3
    np.testing.assert_allclose(table.ParticleAge, np.repeat([np.nan, 3.5, 2, 0.5], 2), atol=1e-4)
    assert list(table.NumberOfParticles[::2]) == [0, 1, 1, 2]
    both = table_of(
        output_of(simple.KineflowMapToSeeds(Input=[tracer, ended], SeedSource=seeds), 4)
    )
    np.testing.assert_allclose(both.ParticleAge[::2], [2.5, 2.25, 1.5, 0.5], atol=1e-4)
    assert not output_of(seeds).GetPointData().HasArray("ParticleAge")


def test_other_seeds_than_the_tracers_are_refused(messages):
    tracer = make_tracer(flow("Helix"), SEEDS)
    output_of(simple.KineflowMapToSeeds(Input=tracer, SeedSource=simple.Line(Resolution=1)))
    assert "Use the tracer's SeedSource" in messages()
