import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["particle-tracer.md", "boundaries.md"])
def test_the_manuals_scripts_give_particles(page):
    (script,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    names = {}
    exec(script, names)
    names["tracer"].UpdatePipeline(1)
    assert names["tracer"].GetDataInformation().GetNumberOfPoints() > 0
