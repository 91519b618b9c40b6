import numpy as np
from paraview import simple


def test_a_hidden_port_is_saved_at_the_time_on_show(view, tmp_path):
    flow = simple.KineflowSyntheticFlow(Resolution=2)
    tracer = simple.KineflowParticleTracer(Input=flow, MaximumAge=1)
    tracer.Emitter.Count = 20
    tracer.UpdatePipeline(0)
    view.ViewTime = 0
    simple.Show(tracer, view)
    view.ViewTime = 2
    simple.Render(view)
    simple.SaveData(str(tmp_path / "ended.csv"), proxy=simple.OutputPort(tracer, 1))
    ended = np.genfromtxt(tmp_path / "ended.csv", delimiter=",", names=True)
    assert list(ended["EndTime"]) == [1] * 20


def test_frames_are_saved_at_the_time_that_playback_shows(view, tmp_path):
    analysis = simple.KineflowSyntheticStructure(Case="Tower", NumberOfPoints=200, NumberOfSteps=20)
    motion = simple.KineflowBSplineInterpolator(Input=analysis)
    motion.UpdatePipeline(0)
    simple.Show(simple.OutputPort(motion, 1), view)
    view.ViewTime = analysis.TimestepValues[7]
    simple.Render(view)
    simple.SaveData(str(tmp_path / "played.csv"), proxy=motion)
    analysis.UpdatePipeline(view.ViewTime)
    simple.SaveData(str(tmp_path / "given.csv"), proxy=analysis)
    played, given = (
        np.genfromtxt(tmp_path / name, delimiter=",", names=True)["Stress"]
        for name in ("played.csv", "given.csv")
    )
    assert given.max() > 0
    assert np.array_equal(played, given)
