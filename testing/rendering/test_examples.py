"""Runs the manual's scripts, and compares their pictures with the manual's."""

import runpy
import sys
from pathlib import Path

import pytest
from paraview import simple
from pictures import mismatch, read_picture

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("name", ["streaklines", "ftle"])
def test_the_script_draws_the_vortex_street_of_the_manual(
    name, data_file, tmp_path, monkeypatch, view
):
    script, picture = DOCS / "examples" / f"{name}.py", tmp_path / "street.png"
    monkeypatch.setattr(sys, "argv", [str(script), data_file("cylinder_shedding_2d"), str(picture)])
    simple.Delete(runpy.run_path(str(script))["view"])
    assert mismatch(read_picture(picture), read_picture(DOCS / f"{name}.png")) < 0.15


def test_lines_are_shown_as_lines(view):
    flow = simple.KineflowSyntheticFlow(Resolution=3)
    lines, particles = (
        simple.KineflowParticleTracer(Input=flow, TraceType=kind)
        for kind in ("Streamlines", "Particles")
    )
    assert simple.Show(lines, view).Representation == "Surface"
    assert simple.Show(particles, view).Representation == "Kineflow Particles"
