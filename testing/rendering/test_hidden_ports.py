import numpy as np
from paraview import simple


def test_a_hidden_port_is_saved_at_the_time_on_show(view, tmp_path):
    flow = simple.KineflowSyntheticFlow(Resolution=2)
    tracer = simple.KineflowParticleTracer(Input=flow, MaximumAge=1)
    tracer.Emitter.Count = 20
    view.ViewTime = 0
    simple.Show(tracer, view)
    view.ViewTime = 2
    simple.Render(view)
    simple.SaveData(str(tmp_path / "ended.csv"), proxy=simple.OutputPort(tracer, 1))
    ended = np.genfromtxt(tmp_path / "ended.csv", delimiter=",", names=True)
    assert list(ended["EndTime"]) == [1] * 20
