"""Every ordinary representation carries Kineflow's two, and a selection calls on them all."""

import pytest
from paraview import simple
from pictures import look, mismatch, picture_of
from vtkmodules.vtkCommonCore import vtkCollection


@pytest.mark.parametrize("shown_as", ["Surface", "Kineflow Particles", "Kineflow Playback"])
def test_selecting_works_with_the_plugin_loaded(view, shown_as):
    sphere = simple.Sphere()
    simple.Show(sphere, view, Representation=shown_as, ParticleRadius=0.05)
    look(view, sphere, 0)
    before = picture_of(view)
    found = vtkCollection()
    view.SMProxy.SelectSurfaceCells([0, 0, 399, 299], vtkCollection(), found)
    assert found.GetNumberOfItems() == (shown_as == "Surface")
    assert mismatch(picture_of(view), before) == 0
