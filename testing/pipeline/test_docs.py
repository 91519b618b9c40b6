"""The manual's scripts run, its links lead somewhere, and its names exist."""

import re
from pathlib import Path

import numpy as np
import pytest
from paraview import simple
from tracing import LEFT_DOMAIN, particles_at

ROOT = Path(__file__).parents[2]
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def script_of(page):
    (script,) = re.findall(r"```python\n(.*?)```", text_of(page), re.DOTALL)
    return script


def run_script_of(page, case=None):
    """The case stands in for the file that the page opens."""
    names = {}
    exec(re.sub(r'"(case\.foam|analysis\.e)"', lambda _: repr(case), script_of(page)), names)
    return names


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    simple.SetActiveView(None)
    yield tmp_path
    if view := simple.GetActiveView():
        simple.Delete(view)
    simple.GetAnimationScene().AnimationTime = 0


def test_the_tracers_script_saves_an_animation_and_a_state(data_file, folder):
    run_script_of("particle-tracer.md", data_file("cavity"))
    assert len({frame.read_bytes() for frame in folder.glob("particles.*.png")}) == 5
    assert "KineflowParticleTracer" in (folder / "particles.pvsm").read_text()


def test_the_boundaries_script_gives_particles():
    assert particles_at(run_script_of("boundaries.md")["tracer"], 1)[0].count > 0


def test_the_exposure_script_writes_the_exits_and_maps_them(data_file, folder):
    names = run_script_of("exposure.md", data_file("cylinder_shedding_2d"))
    exits = np.genfromtxt(folder / "exits.csv", delimiter=",", names=True)
    assert len(exits) > 100 and np.all(exits["EndReason"] == LEFT_DOMAIN)
    assert np.allclose(exits["ResidenceTime"], exits["EndTime"] - 50)
    mapped = names["fates"].PointData["pIntegral"].GetRange()
    assert mapped == pytest.approx((exits["pIntegral"].min(), exits["pIntegral"].max()))


@pytest.mark.parametrize("page", ["key-frames.md", "model-file.md"])
def test_the_series_scripts_give_the_analysis_back(page, data_file, folder):
    motion = run_script_of(page, data_file("soil_column"))["motion"]
    assert motion.GetDataInformation().GetNumberOfPoints() == 1025
    assert len(motion.TimestepValues) == 27


def test_the_playback_script_draws_the_playback(folder):
    assert run_script_of("playback.md")["display"].Representation == "Kineflow Playback"
    assert (folder / "tower.png").is_file()


@pytest.mark.parametrize(("page", "example"), [("lines.md", "streaklines"), ("ftle.md", "ftle")])
def test_a_page_shows_its_example_as_it_is(page, example):
    assert (ROOT / "docs/examples" / f"{example}.py").read_text().endswith(script_of(page))


def anchors_of(file):
    headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    broken = []
    for name, page in PAGES.items():
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(name)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{name}: {path}#{anchor}")
    assert broken == []
    assert [name for name in PAGES if f"(docs/{name})" not in text_of("README.md")] == ["README.md"]


def test_the_task_pages_name_only_what_the_reference_has():
    tasks = text_of("README.md").split("| Task |")[1].split("\n\n")[0]
    pages = {*re.findall(r"docs/(\S+\.md)", tasks), "boundaries.md", "methods.md"}
    named = {
        name
        for page in pages - {"installing.md", "clusters.md"}
        for name in re.findall(r"`([A-Z][a-z]+[A-Za-z]*)[` ]", text_of(page))
    }
    known = set(re.findall(r"`(\w+)", text_of("reference.md")))
    assert named - known == {"UpdatePipeline"}  # ParaView's own
