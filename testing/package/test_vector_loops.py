"""A compiler that gives up on vectorising a loop says nothing, and the results stay right."""

import os
import platform
import re
import subprocess
from pathlib import Path

import pytest

TYPED = ("find_slopes", "blend", "compare", "copy_and_box", "find_ranges")
LOOPS = [f"{name}_{kind}" for name in TYPED for kind in ("f32", "f64")]
LOOPS += ["add_modes", "project", "from_row", "to_row"]


@pytest.mark.skipif(platform.machine() != "x86_64", reason="it reads x86 instructions")
@pytest.mark.parametrize("variant", ["avx2", "avx512"])
def test_the_loops_over_values_are_vectorised(variant):
    folder = Path(os.environ["KINEFLOW_BUILD"]) / f"filters/core/CMakeFiles/kineflow_{variant}.dir"
    listing = subprocess.check_output(["objdump", "-d", *folder.rglob("*.o")], text=True)
    bodies = dict(re.findall(r"<(\w+)>:\n(.*?)(?:\n\n|\Z)", listing, re.DOTALL))
    arithmetic = re.compile(r"\bv(add|sub|mul|min|max)p[sd] .*%[yz]mm")
    assert [name for name in LOOPS if not arithmetic.search(bodies[name])] == []
