import pytest
from paraview import simple


@pytest.fixture(scope="session")
def shared_view():
    simple._DisableFirstRenderCameraReset()
    return simple.CreateView("RenderView", ViewSize=[400, 300], OrientationAxesVisibility=0)


@pytest.fixture
def view(shared_view):
    simple.SetActiveView(shared_view)
    shared_view.CameraParallelProjection = shared_view.StereoRender = 0
    shared_view.CameraViewAngle, shared_view.ViewTime = 30, 0
    simple.Render(shared_view)  # leaving stereo takes a frame
    yield shared_view
    for group in ("lookup_tables", "piecewise_functions"):
        for proxy in list(simple.servermanager.ProxyManager().GetProxiesInGroup(group).values()):
            simple.Delete(proxy)


@pytest.fixture(autouse=True, scope="session")
def background():
    """That of the manual's pictures. The default differs between versions of ParaView."""
    simple.GetSettingsProxy("ColorPalette").Background = [0.32, 0.34, 0.43]
