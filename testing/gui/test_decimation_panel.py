"""Decimation and its region widget, in the ParaView GUI."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from gui_driver import Gui


def test_dragging_the_region_moves_the_cells_that_stay(tmp_path):
    gui = Gui(tmp_path)
    gui.python("Show(KineflowSyntheticFlow(Case='ABC', Resolution=12, NumberOfSteps=3)); Render()")
    gui.menu("menuFilters/Kineflow", "KineflowDecimateTetrahedra")
    gui.python(
        "coarse = GetActiveSource(); coarse.TargetReduction = 0.8; coarse.Region = 'Sphere'; "
        "coarse.Region.Radius = 0.3; aim_at([0, 0, 0])"
    )
    gui.drag((0.5, 0.5), (0.54, 0.5))
    gui.apply()
    gui.python(
        "points = vtk_to_numpy(coarse.GetClientSideObject().GetOutput().GetPoints().GetData()); "
        "centre = list(coarse.Region.Center); mirrored = [-centre[0], *centre[1:]]"
    )
    gui.python("near = lambda place: int((((points - place) ** 2).sum(1) < 0.04).sum())")
    gui.python("report(centre=centre, inside=near(centre), outside=near(mirrored))")
    gui.python("report(summary=coarse.GetProperty('Summary').GetElement(0))")
    seen = gui.run()
    assert seen["centre"][0] > 0.1 and seen["inside"] > 1.5 * seen["outside"]
    assert "Removed 80.0 %" in seen["summary"] and "all 3 steps" in seen["summary"]
