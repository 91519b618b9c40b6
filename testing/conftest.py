import os
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parent / "support"))
sys.path.insert(0, str(Path(__file__).parents[1] / "versions"))

from flow_cases import DATA, case_file
from paraview import simple
from vtkmodules.vtkCommonCore import vtkOutputWindow, vtkStringOutputWindow


def forget_deleted_time_sources():
    """ParaView crashes in LoadState if its time keeper holds the last reference to a source."""
    keeper = simple.GetTimeKeeper().SMProxy
    for name in ("TimeSources", "SuppressedTimeSources"):
        sources = keeper.GetProperty(name)
        held = [sources.GetProxy(i) for i in range(sources.GetNumberOfProxies())]
        sources.RemoveAllProxies()
        keeper.UpdateVTKObjects()
        held.clear()


@pytest.fixture(autouse=True)
def messages():
    """Call it to take VTK's errors and warnings. Any that a test does not take fail it."""
    windows = []

    def take():
        text = windows.pop().GetOutput() if windows else ""
        windows.append(vtkStringOutputWindow())
        vtkOutputWindow.SetInstance(windows[0])
        return text

    take()
    yield take
    for source in reversed(sorted(simple.GetSources().items(), key=lambda item: int(item[0][1]))):
        simple.Delete(source[1])
    forget_deleted_time_sources()
    assert take() == ""


@pytest.fixture(autouse=True, scope="session")
def close_views():
    """pvpython 5.11 crashes if a view that has rendered is open at sys.exit."""
    yield
    for view in simple.GetViews():
        simple.Delete(view)


@pytest.fixture
def data_file():
    if not DATA.is_dir() and not os.environ.get("CI"):
        pytest.skip(f"there is no test data in {DATA}")
    return case_file
