"""The reference and the help say what the plugin has and does."""

import re
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "xml"))

from paraview import simple
from reference import definitions, documentation_of, own_properties_of, sections
from write_reference import markdown

PROXIES = {proxy.get("name"): proxy for _, proxy in definitions()}
PROPERTIES = [(name, each) for name, proxy in PROXIES.items() for each in own_properties_of(proxy)]
UNITS = "time|units|share|degrees|[Mm]egabytes|coordinates|direction|factor|Degrees"


def test_the_reference_is_that_of_the_xml():
    assert (ROOT / "docs/reference.md").read_text(encoding="utf-8") == markdown()


def test_every_proxy_port_and_property_is_documented():
    missing = [name for name, proxy in PROXIES.items() if not documentation_of(proxy)]
    ports = [(name, port) for name, proxy in PROXIES.items() for port in proxy.iter("OutputPort")]
    for name, part in PROPERTIES + ports:
        if not re.fullmatch(r"[A-Z].+\.", documentation_of(part)):
            missing.append(f"{name}.{part.get('name')}")
    assert missing == []


def test_every_real_number_has_its_unit():
    assert [
        f"{name}.{each.get('name')}"
        for name, each in PROPERTIES
        if each.tag == "DoubleVectorProperty"
        and not each.get("information_only")
        and not re.search(UNITS, documentation_of(each))
    ] == []


def flow():
    return simple.KineflowSyntheticFlow(Resolution=2, NumberOfSteps=3)


def structure():
    return simple.KineflowSyntheticStructure(NumberOfPoints=500, NumberOfSteps=9)


def tracer(**properties):
    made = simple.KineflowParticleTracer(Input=flow(), Emitter="Line", **properties)
    made.Emitter.Count = 5
    return made


def measuring_tracer(kind):
    switches = ["Speed", "Vorticity", "Shear", "PathLength", "ResidenceTime"]
    measures = {f"Compute{name}": 1 for name in switches}
    return tracer(
        TraceType=kind, IntegratedArrays=["Velocity"], CountVisits=1, MaximumAge=1, **measures
    )


def seed_map():
    seeds = simple.Line(Point1=[0, 0, 0], Point2=[0.2, 0, 0])
    return simple.KineflowMapToSeeds(Input=tracer(SeedSource=seeds), SeedSource=seeds)


def model_reader():
    simple.SaveData("model.kfm", proxy=structure())
    return simple.OpenDataFile("model.kfm")


def tetgen_reader():
    corners = ["0 0 0", "1 0 0", "0 1 0", "0 0 1"]
    rows = "".join(f"{i} {corner} 1 2 3 7\n" for i, corner in enumerate(corners))
    Path("mesh.node").write_text(f"4 3 3 1\n{rows}")
    Path("mesh.ele").write_text("1 4 1\n0 0 1 2 3 5\n")
    return simple.OpenDataFile("mesh.node")


# Between them, the proxies of one entry give all of its arrays.
EXAMPLES = {
    "KineflowParticleTracer": lambda: [
        measuring_tracer(kind) for kind in ("Particles", "Pathlines", "Streamlines", "Timelines")
    ],
    "KineflowFTLE": lambda: [simple.KineflowFTLE(Input=flow(), Dimensions=[4, 4, 4])],
    "KineflowMapToSeeds": lambda: [seed_map()],
    "KineflowCompareTraces": lambda: [
        simple.KineflowCompareTraces(Input=tracer(), Reference=tracer())
    ],
    "KineflowKeyFrameReducer": lambda: [simple.KineflowKeyFrameReducer(Input=structure())],
    "KineflowBSplineInterpolator": lambda: [simple.KineflowBSplineInterpolator(Input=structure())],
    "KineflowModelReader": lambda: [model_reader()],
    "KineflowDecimateTetrahedra": lambda: [
        simple.KineflowDecimateTetrahedra(Input=flow(), TargetReduction=1, ComputePointErrors=1)
    ],
    "KineflowTetGenReader": lambda: [tetgen_reader()],
    "KineflowSyntheticFlow": lambda: [flow()],
    "KineflowSyntheticStructure": lambda: [structure()],
}
NAMES = "(Velocity|ShearRate|Points|Displacement|Stress)"
PASSED_ON = {"Velocity", "Displacement", "Stress", "Part", "Texture Coordinates", "vtkGhostType"}


def arrays_of(proxy, port):
    data = proxy.GetClientSideObject().GetOutputDataObject(port)
    places = {"points": data.POINT, "cells": data.CELL, "field data": data.FIELD, "rows": data.ROW}
    for place, kind in places.items():
        arrays = data.GetAttributesAsFieldData(kind)
        for index in range(arrays.GetNumberOfArrays() if arrays else 0):
            yield arrays.GetArrayName(index), place


def describes(entry, array):
    pattern = entry.get("name").replace("NAME", NAMES).replace("NUMBER", r"\d+")
    return re.fullmatch(pattern, array[0]) and array[1] in entry.get("on")


@pytest.mark.parametrize("name", [s.name for s in sections() if s.group in ("filters", "sources")])
def test_the_outputs_have_just_the_arrays_of_the_reference(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples, ports = EXAMPLES[name](), PROXIES[name].findall("OutputPort")
    for example in examples:
        example.UpdatePipeline(2)
        assert example.SMProxy.GetNumberOfOutputPorts() == len(ports)
    known = list(PROXIES[name].iter("Array"))
    if name in ("KineflowMapToSeeds", "KineflowCompareTraces"):  # they pass the tracer's on
        known += PROXIES["KineflowParticleTracer"].iter("Array")
    for index, port in enumerate(ports):
        found = {array for example in examples for array in arrays_of(example, index)}
        unknown = {array[0] for array in found if not any(describes(e, array) for e in known)}
        absent = {
            entry.get("name")
            for entry in port.iter("Array")
            if not any(describes(entry, array) for array in found)
        }
        assert (unknown - PASSED_ON, absent - {"Handovers"}) == (set(), set())  # that needs MPI


def stated_limits():
    for name, each in PROPERTIES:
        limit = re.search(r"(?:From \S+ to|At most) ([\d,]+)\.", documentation_of(each))
        if limit and name in EXAMPLES:
            yield name, each.get("name"), int(limit[1].replace(",", ""))


@pytest.mark.parametrize(("name", "setting", "limit"), list(stated_limits()))
def test_a_value_past_its_stated_limit_is_refused_by_name(
    name, setting, limit, messages, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    example = EXAMPLES[name]()[0]
    setattr(example, setting, limit + 1)
    example.UpdatePipeline(2)
    assert re.search(rf"{setting}\b.*\b{limit}\b", messages())
