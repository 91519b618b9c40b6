import xml.etree.ElementTree as ElementTree
from pathlib import Path

import numpy as np
import pytest
from flow_cases import times_of
from paraview import servermanager, simple
from paraview_versions import generate_ids
from tracing import (
    LEFT_DOMAIN,
    REACHED_MAXIMUM_AGE,
    SEED_OUTSIDE,
    helix_after,
    make_tracer,
    particles_at,
)

SEEDS = np.random.default_rng(0).uniform(-0.3, 0.3, (100, 3))


def synthetic(**properties):
    return simple.KineflowSyntheticFlow(**{"Resolution": 5, "NumberOfSteps": 9, **properties})


@pytest.mark.parametrize("mesh", ["Static", "Moving", "Remeshed"])
def test_synthetic_flows_have_their_exact_answers(mesh):
    def traced(case, time, duration=4):
        flow = synthetic(Case=case, Mesh=mesh, Duration=duration, NumberOfSteps=41)
        return particles_at(make_tracer(flow, SEEDS), time)[0].points

    assert traced("Helix", 3.3) == pytest.approx(helix_after(SEEDS, 3.3), abs=1e-4)
    spiral = helix_after(SEEDS, 3.3) * np.exp(-0.33)
    spiral[:, 2] = SEEDS[:, 2] * np.exp(0.66)
    assert traced("Spiral", 3.3) == pytest.approx(spiral, abs=1e-4)
    assert traced("Five Step", 0.5, 1)[:, 2] == pytest.approx(SEEDS[:, 2] + 0.5, abs=1e-4)


def test_the_abc_flow_is_unsteady_and_as_documented():
    flow = synthetic(Case="ABC", Resolution=4)
    tracer = make_tracer(flow, [[0.5, 0.5, 1]], UseStartTime=1, StartTime=0.5)
    a, b = np.sqrt(3) + 0.5, np.sqrt(2)
    assert particles_at(tracer, 0.5)[0].Velocity[0] == pytest.approx([-0.05, a / 20, -b / 20])


def test_every_particle_is_on_one_port_with_its_arrays():
    seeds = [[0.1, 0, 0], [0, 0, 0.95], [3, 0, 0]]
    tracer = make_tracer(synthetic(), seeds, ReleaseInterval=1, MaximumAge=1.5, Device="CPU")
    alive, ended = particles_at(tracer, 2.25)
    assert alive.ParticleId.tolist() == [3, 6, 7]
    assert alive.InjectedPointId.tolist() == [0, 0, 1]
    assert alive.InjectionStepId.tolist() == [1, 2, 2]
    assert alive.ParticleAge == pytest.approx([1.25, 0.25, 0.25])
    assert ended.ParticleId.tolist() == [0, 1, 2, 4, 5, 8]
    assert ended.EndTime == pytest.approx([1.5, 0.5, 0, 1.5, 1, 2], abs=1e-5)
    left, outside = LEFT_DOMAIN, SEED_OUTSIDE
    assert ended.EndReason.tolist() == [REACHED_MAXIMUM_AGE, left, outside, left, outside, outside]
    output = servermanager.Fetch(tracer)
    assert output.GetNumberOfVerts() == 3
    assert output.GetFieldData().GetAbstractArray("Backend").GetValue(0).startswith("CPU")


def test_each_port_follows_its_own_time_request():
    tracer = make_tracer(synthetic(), [[0, 0, 0.75]])
    ended = simple.PassArrays(Input=simple.OutputPort(tracer, 1))
    tracer.UpdatePipeline(1)
    for time, count in [(3, 1), (2, 0), (4, 1)]:
        ended.UpdatePipeline(time)
        assert ended.GetDataInformation().GetNumberOfPoints() == count
        tracer.UpdatePipeline(1)
        assert tracer.GetDataInformation().GetNumberOfPoints() == 1


def test_changes_to_properties_inputs_and_seeds_take_effect():
    flow, seeds = synthetic(), simple.PointSource(Center=[0.2, 0, 0], NumberOfPoints=1, Radius=0)
    tracer = simple.KineflowParticleTracer(Input=flow, SeedSource=seeds)
    assert particles_at(tracer, 2)[0].points[0, 2] == pytest.approx(0.2)
    seeds.Center = [0.2, 0, 0.1]
    assert particles_at(tracer, 2)[0].points[0, 2] == pytest.approx(0.3)
    flow.Case = "Spiral"
    assert particles_at(tracer, 2)[0].points[0, 2] == pytest.approx(0.1 * np.exp(0.4), abs=1e-5)
    tracer.Direction = "Backward"
    assert particles_at(tracer, 2)[0].points[0, 2] == pytest.approx(0.1 / np.exp(0.4), abs=1e-5)
    tracer.StepControl, tracer.Integrator, tracer.StepSize = "Fixed", "Euler", 0.5
    assert particles_at(tracer, 2)[0].points[0, 2] == pytest.approx(0.1 * 0.9**4)


def test_steady_and_periodic_data_get_timelines_of_their_own():
    steady = make_tracer(synthetic(NumberOfSteps=1), SEEDS)
    times = times_of(steady)
    assert len(times) == 101 and times[0] == 0 and 5 < times[-1] < 25
    assert particles_at(steady, 3)[0].points == pytest.approx(helix_after(SEEDS, 3), abs=1e-4)
    steady.SteadyDuration, steady.Direction = 2, "Backward"
    assert times_of(steady) == pytest.approx(np.linspace(-2, 0, 101))
    looped = make_tracer(synthetic(Duration=1), SEEDS, Period=1, NumberOfPeriods=3)
    assert times_of(looped) == pytest.approx(np.linspace(0, 3, 25))
    assert particles_at(looped, 3)[0].points == pytest.approx(helix_after(SEEDS, 3), abs=1e-4)


@pytest.mark.parametrize("mesh", ["Static", "Moving", "Remeshed"])
def test_sampled_arrays_belong_to_the_particles_place_and_time(mesh):
    flow = simple.PythonCalculator(
        Input=synthetic(Mesh=mesh), Expression="points[:, 2] + 3 * t_value", ArrayName="Height"
    )
    flow = generate_ids(Input=flow, PointIdsArrayName="Node", CellIdsArrayName="Cell")
    tracer = make_tracer(flow, SEEDS, SampledArrays=["Height", "Node", "Cell"])
    alive, _ = particles_at(tracer, 1.3)
    assert alive.Height == pytest.approx(alive.points[:, 2] + 3.9, abs=1e-5)
    alive, _ = particles_at(tracer, 1.5)
    flow.UpdatePipeline(1.5)
    grid = servermanager.Fetch(flow)
    for point, cell, node in zip(alive.points, alive.Cell, alive.Node, strict=True):
        tetrahedron, weights = grid.GetCell(cell), [0] * 4
        corners = [tetrahedron.GetPoints().GetPoint(i) for i in range(4)]
        tetrahedron.BarycentricCoords(point, *corners, weights)
        assert min(weights) > -1e-5
        assert tetrahedron.GetPointId(int(np.argmax(weights))) == node


def test_boundary_properties_reach_the_core():
    tracer = make_tracer(synthetic(), [[0, 0, 0.9]], Boundaries="Walls")
    assert particles_at(tracer, 4)[0].points[0, 2] == pytest.approx(1)
    tracer.OpeningBoxes = [9, 9, 9, 9, 9, 9, -1, 1, -1, 1, 1, 1]
    assert particles_at(tracer, 4)[1].EndTime == pytest.approx([1], abs=1e-5)
    tracer.PeriodicTranslations = [0, 0, 2, 0, 0, 0, 0, 0, 0]
    assert particles_at(tracer, 4)[0].points[0, 2] == pytest.approx(-0.7, abs=1e-5)
    tracer.WallBoxes = [-1, 1, -1, 1, 1, 1]
    assert particles_at(tracer, 4)[0].points[0, 2] == pytest.approx(1)


def test_long_work_shows_progress_and_can_be_cancelled():
    tracer = make_tracer(synthetic(), SEEDS)
    algorithm, fractions = tracer.GetClientSideObject(), []

    def cancel_half_way(*_):
        fractions.append(algorithm.GetProgress())
        algorithm.SetAbortExecute(0.5 <= fractions[-1] < 1)

    observer = algorithm.AddObserver("ProgressEvent", cancel_half_way)
    assert particles_at(tracer, 4)[0].count == 0
    assert fractions[:5] == pytest.approx([0, 0.125, 0.25, 0.375, 0.5])
    algorithm.RemoveObserver(observer)
    algorithm.SetAbortExecute(False)
    assert particles_at(tracer, 3.9)[0].points == pytest.approx(helix_after(SEEDS, 3.9), abs=1e-4)


def test_a_state_file_restores_the_trace(tmp_path):
    flow, seeds = synthetic(Case="Spiral"), simple.Line(Point1=[0.1, 0, 0], Point2=[0.3, 0, 0.1])
    tracer = simple.KineflowParticleTracer(
        registrationName="Saved", Input=flow, SeedSource=seeds, ReleaseInterval=0.7
    )
    expected = particles_at(tracer, 3)[0].points
    simple.SaveState(str(tmp_path / "trace.pvsm"))
    simple.Delete(tracer)
    simple.LoadState(str(tmp_path / "trace.pvsm"))
    assert np.array_equal(particles_at(simple.FindSource("Saved"), 3)[0].points, expected)


def test_every_property_has_help_text():
    files = list((Path(__file__).parents[2] / "xml").rglob("*.xml"))
    assert files
    for file in files:
        for element in ElementTree.fromstring(f"<file>{file.read_text()}</file>").iter():
            is_property = element.tag.endswith("Property") and (
                element.tag != "Property" or element.get("command")
            )
            if is_property and element.get("name") not in ("Input", "Shape"):
                assert element.findtext("Documentation", "").strip(), element.get("name")
