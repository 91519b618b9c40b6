"""The real workflows, in the ParaView GUI."""

import sys
from pathlib import Path

import numpy as np
import pytest

sys.path.insert(0, str(Path(__file__).parent))

from gui_driver import PANEL, PROPERTIES, WINDOW, Gui
from paraview import simple
from tracing import particles_at


def test_tracing_from_the_menu_matches_a_script(data_file, tmp_path):
    case, gui = data_file("cylinder_shedding_2d"), Gui(tmp_path)
    gui.python(
        f"Show(OpenDataFile({case!r})); GetAnimationScene().UpdateAnimationUsingDataTimeSteps()"
    )
    gui.menu("menuFilters/Kineflow", "KineflowParticleTracer")
    gui.event(f"{PROPERTIES}/ReleaseInterval/DoubleLineEdit0", "set_string", "6")
    gui.apply()
    gui.click(f"{WINDOW}/VCRToolbar/actionVCRPlay")
    gui.python("report(points=particles(), time=GetActiveView().ViewTime)")
    gui.python("report(kind=str(display('KineflowParticleTracer1').Representation))")
    shown = gui.run()
    tracer = simple.KineflowParticleTracer(Input=simple.OpenDataFile(case), ReleaseInterval=6)
    assert (shown["time"], shown["kind"]) == (68, "'Kineflow Particles'")
    assert np.array_equal(shown["points"], particles_at(tracer, 68)[0].points)


def test_trace_drag_release_scrub_undo_and_reload(data_file, tmp_path):
    state, gui = str(tmp_path / "state.pvsm"), Gui(tmp_path)
    gui.python(f"Show(OpenDataFile({data_file('cylinder_shedding_2d')!r}))")
    gui.toolbar("Trace")
    gui.python("go_to(52); aim_at(list(tracer().Emitter.Center)); report(first=particles())")
    gui.drag((0.5, 0.5), (0.3, 0.6))
    gui.click(f"{PROPERTIES}/Bursts/Release")
    gui.python("report(bursts=list(tracer().Bursts), centre=list(tracer().Emitter.Center))")
    gui.python("Render(); report(both=particles()); go_to(51); report(before=len(particles()))")
    gui.python("go_to(54); report(later=particles())")
    gui.python(f"SaveState({state!r})")
    gui.toolbar("Release")
    gui.toolbar("Release")
    gui.menu("menu_Edit", "actionEditUndo")
    gui.python("report(undone=len(tracer().Bursts))")
    gui.python(
        f"ResetSession(); LoadState({state!r}); RenderAllViews(); report(reloaded=particles())"
    )
    seen = gui.run()
    count = len(seen["first"])
    time, shape, released, *centre = seen["bursts"][:6]
    assert (time, shape, released, count, seen["before"]) == (52, 1, 10000, 10000, 10000)
    assert centre[0] < seen["centre"][0] - 0.5 and centre[1] < seen["centre"][1] - 0.2
    assert seen["both"][:count] == seen["first"]
    assert np.allclose(np.mean(seen["both"][count:], axis=0)[:2], centre[:2], atol=0.01)
    assert seen["undone"] == 2 * 12
    assert seen["reloaded"] == seen["later"]


def test_nothing_is_read_before_apply_and_apply_shows_the_playback(tmp_path):
    gui = Gui(tmp_path)
    gui.python(
        "source = KineflowSyntheticStructure(NumberOfSteps=100); Show(); Render(); "
        "reads = count_executions(source)"
    )
    gui.menu("menuFilters/Kineflow", "KineflowKeyFrameReducer")
    gui.event(f"{PROPERTIES}/Tolerance/DoubleLineEdit0", "set_string", "0.05")
    gui.python("report(early=len(reads), layout=GetLayout() is not None); view = GetActiveView()")
    gui.apply()
    gui.python(
        "report(keys=list(GetActiveSource().TimestepValues), reads=len(reads)); SetActiveView(view)"
    )
    gui.python("report(views=sorted(v.GetXMLName() for v in GetViews()))")
    gui.menu("menuFilters/Kineflow", "KineflowBSplineInterpolator")
    gui.apply()
    gui.python(
        "name = 'KineflowBSplineInterpolator1'; report(kind=str(display(name, 1).Representation))"
    )
    gui.python(
        "report(frames=display(name) is not None, "
        "keys_shown=display('KineflowKeyFrameReducer1').Visibility)"
    )
    seen = gui.run()
    assert seen["early"] == 0 and 99 <= seen["reads"] < 110 and 2 < len(seen["keys"]) < 50
    assert seen["views"] == ["RenderView", "XYChartView"]
    assert (seen["kind"], seen["frames"], seen["keys_shown"]) == ("'Kineflow Playback'", False, 0)


def test_reduce_and_play_in_real_time_then_delete(tmp_path):
    gui = Gui(tmp_path)
    gui.python(
        "source = KineflowSyntheticStructure(NumberOfPoints=3000, NumberOfSteps=200); "
        "Show(); Render()"
    )
    gui.toolbar("Reduce")
    gui.click(f"{WINDOW}/MainControlsToolbar/actionUndo")
    gui.click(f"{WINDOW}/MainControlsToolbar/actionRedo")
    gui.python("Render(); runs = count_executions(FindSource('KineflowBSplineInterpolator1'))")
    gui.event(f"{WINDOW}/KineflowToolbar/Speed", "set_string", "0.5")
    gui.event(f"{WINDOW}/KineflowToolbar/RealTime", "set_boolean", "true")
    gui.python("began = clock() - 2 * GetActiveView().ViewTime")
    gui.pause(3)
    gui.python("report(seconds=clock() - began, time=GetActiveView().ViewTime, runs=len(runs))")
    gui.python("SetActiveSource(FindSource('KineflowBSplineInterpolator1'))")
    gui.click(f"{PANEL}/Delete")
    gui.python("report(left=len(GetSources()))")
    gui.pause(0.5)
    seen = gui.run()
    assert seen["time"] == pytest.approx(seen["seconds"] / 2, rel=0.3)
    assert (seen["runs"], seen["left"]) == (0, 2)


def test_lines_ftle_and_the_comparison_each_get_their_view(data_file, tmp_path):
    gui = Gui(tmp_path)
    gui.python(f"flow = OpenDataFile({data_file('cylinder_shedding_2d')!r}); Show()")
    gui.toolbar("Trace")
    gui.python("tracer().Emitter.Count = 50; go_to(54)")
    kind = "str(display('KineflowParticleTracer1').Representation)"
    for trace_type in ("Pathlines", "Particles"):
        gui.choose("TraceType", trace_type)
        gui.apply()
        gui.python(
            f"report({trace_type}=[{kind}, tracer().GetDataInformation().GetNumberOfPoints()])"
        )
    gui.python("SetActiveSource(flow)")
    gui.menu("menuFilters/Kineflow", "KineflowFTLE")
    gui.event(f"{PROPERTIES}/IntegrationTime/DoubleLineEdit0", "set_string", "-1")
    gui.apply()
    gui.python("report(coloured=display('KineflowFTLE1').ColorArrayName[1])")
    gui.python(
        "rough = KineflowParticleTracer(Input=flow, Integrator='Euler'); rough.Emitter.Count = 50"
    )
    gui.python(
        "gap = KineflowCompareTraces(Input=rough, Reference=tracer()); "
        "chart = Show(gap, CreateView('XYChartView'))"
    )
    gui.python("report(axis=str(chart.XArrayName), series=list(chart.SeriesVisibility))")
    seen = gui.run()
    assert seen["Particles"] == ["'Kineflow Particles'", 50]
    assert seen["Pathlines"][0] == "'Surface'" and seen["Pathlines"][1] > 100
    assert seen["coloured"] == "FTLE"
    assert seen["axis"] == "'Time'"
    assert sorted(seen["series"]) == ["CumulativeDistance", "MeanDistance", "WorstDistance"]
