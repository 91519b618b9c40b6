"""Where a new tracer puts its emitter."""

import numpy as np
import pytest
from flow_cases import CASES, grid_at, times_of
from paraview import simple
from paraview_versions import open_case
from tracing import particles_at


@pytest.mark.parametrize("name", CASES)
def test_the_first_emitter_is_wholly_in_the_flow_and_no_speck(data_file, name):
    reader = open_case(data_file(name))
    tracer = simple.KineflowParticleTracer(Input=reader)
    start = times_of(tracer)[0]
    alive, ended = particles_at(tracer, start)
    assert (alive.count, ended.count) == (10000, 0)
    assert np.ptp(alive.points, axis=0).max() > 0.03 * grid_at(reader, start).GetLength()


@pytest.mark.parametrize(("direction", "shown", "start"), [("Forward", -1, 0), ("Backward", 0, -1)])
def test_in_a_moving_mesh_it_is_placed_at_the_start_whatever_time_is_on_show(
    data_file, direction, shown, start
):
    reader = open_case(data_file("moving_cone"))
    times = times_of(reader)
    reader.UpdatePipeline(times[shown])
    tracer = simple.KineflowParticleTracer(Input=reader, Direction=direction)
    assert reader.GetDataInformation().GetTime() == times[shown]
    assert particles_at(tracer, times[start])[0].count == 10000


def test_a_line_across_a_slab_is_not_flattened(data_file):
    tracer = simple.KineflowParticleTracer(Input=open_case(data_file("cavity")), Emitter="Line")
    tracer.Emitter.Point1, tracer.Emitter.Point2 = [0.05, 0.05, 0.001], [0.05, 0.05, 0.009]
    assert np.allclose(particles_at(tracer, 0.5)[0].points[:, 2], np.linspace(0.001, 0.009, 10000))
