import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run_script_of(page):
    (script,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    names = {}
    exec(script, names)
    return names


@pytest.mark.parametrize("page", ["particle-tracer.md", "boundaries.md"])
def test_the_manuals_scripts_give_particles(page):
    names = run_script_of(page)
    names["tracer"].UpdatePipeline(1)
    assert names["tracer"].GetDataInformation().GetNumberOfPoints() > 0


@pytest.mark.parametrize("page", ["key-frames.md", "model-file.md", "playback.md"])
def test_the_manuals_scripts_give_motion(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = run_script_of(page)
    names["motion"].UpdatePipeline(1)
    assert names["motion"].GetDataInformation().GetNumberOfPoints() > 0
