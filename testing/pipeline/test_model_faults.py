"""A failed save leaves the earlier file whole, and a bad file gets an error that says why."""

import json
import os
import resource
import shutil
import subprocess

import h5py
import numpy as np
import pytest
import zstandard
from flow_cases import times_of
from memory_series import add_array, make_cloud
from model_files import Model, check_round_trip, save_and_open
from paraview import simple
from series_tools import arrays_at, output_at, series_source
from vtkmodules.vtkCommonCore import vtkVariantArray

EARLIER = b"an earlier file"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "model.kfm").write_bytes(EARLIER)
    return tmp_path / "model.kfm"


def small_bridge():
    return simple.KineflowSyntheticStructure(NumberOfPoints=800, NumberOfSteps=12)


@pytest.fixture
def saved(path):
    simple.SaveData(str(path), proxy=small_bridge())
    return path


def check_untouched(path):
    assert list(path.parent.iterdir()) == [path] and path.read_bytes() == EARLIER


def noise(steps=8):
    random = np.random.default_rng(0)
    return [make_cloud(random.random((40000, 3))) for _ in range(steps)]


@pytest.mark.parametrize("moment", [0, 0.5, 1])
def test_a_cancel_leaves_the_earlier_file(moment, path):
    writer = simple.CreateWriter(str(path), small_bridge())
    writer.UpdateVTKObjects()
    algorithm = writer.GetClientSideObject()
    algorithm.AddObserver(
        "ProgressEvent", lambda *_: algorithm.SetAbortExecute(algorithm.GetProgress() >= moment)
    )
    writer.UpdatePipeline()
    check_untouched(path)


@pytest.mark.parametrize("room", [0, 100_000, 5_000_000])
def test_a_full_disk_leaves_the_earlier_file(room, path, messages):
    source = series_source(range(8), noise())[0]
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        simple.SaveData(str(path), proxy=source, Tolerance=0)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "could not be written: File too large" in messages()
    check_untouched(path)
    check_round_trip(source, save_and_open(source, path, Tolerance=0), 0)


def test_a_kill_leaves_the_earlier_file(path, tmp_path_factory):
    script = tmp_path_factory.mktemp("script") / "killed.py"
    script.write_text(
        "import os, sys\n"
        "from paraview.simple import *\n"
        "writer = CreateWriter(sys.argv[1], KineflowSyntheticStructure(NumberOfPoints=800))\n"
        "it = writer.GetClientSideObject()\n"
        "kill = lambda *_: it.GetProgress() < 1 or os.kill(os.getpid(), 9)\n"
        "it.AddObserver('ProgressEvent', kill)\n"
        "writer.UpdatePipeline()\n"
    )
    subprocess.run([shutil.which("pvpython"), script, path], capture_output=True, check=False)
    assert path.read_bytes() == EARLIER and len(list(path.parent.glob("*.part"))) == 1


def test_an_unreadable_step_leaves_the_earlier_file(path, messages):
    simple.SaveData(str(path), proxy=series_source(range(3), [*noise(2), None])[0])
    assert "Step 2 of the input (time 2): It could not be read" in messages()
    check_untouched(path)


@pytest.mark.parametrize(
    ("properties", "words"),
    [
        ({"Tolerance": -1}, "Tolerance must be 0 or more"),
        ({"Tolerance": float("nan")}, "Tolerance must be 0 or more"),
        ({"MemoryBudget": 0}, "MemoryBudget must be over 0"),
    ],
)
def test_bad_settings_are_refused(properties, words, path, messages):
    simple.SaveData(str(path), proxy=small_bridge(), **properties)
    assert words in messages()
    check_untouched(path)


def test_what_cannot_be_stored_is_refused(path, messages):
    odd, wide = make_cloud([0, 0, 0]), make_cloud([0, 0, 0])
    odd.GetFieldData().AddArray(variants := vtkVariantArray())
    variants.SetName("Mixed")
    add_array(wide.GetPointData(), "Wide", np.zeros((1, 2000)))
    for data, words in [(odd, "array 'Mixed'"), (wide, "'Wide' is too large")]:
        simple.SaveData(str(path), proxy=series_source([0], [data])[0])
        assert words in messages()
    simple.SaveData(str(path), proxy=simple.AMRGaussianPulseSource())
    assert "cannot hold a vtkOverlappingAMR" in messages()
    simple.SaveData(str(path.parent / "missing" / "a.kfm"), proxy=small_bridge())
    assert "No such file or directory" in messages()
    check_untouched(path)


def test_saving_over_an_open_file_keeps_its_link_its_mode_and_its_reader(saved):
    link = saved.with_name("link.kfm")
    link.symlink_to(saved)
    saved.chmod(0o640)
    reader = simple.OpenDataFile(str(link))
    again = save_and_open(reader, link, Tolerance=0)
    assert link.is_symlink() and saved.stat().st_mode & 0o777 == 0o640
    check_round_trip(reader, again, 0)


def complaint_about(path, messages):
    """Reads up to the first error, and plays it if there is none."""
    reader = simple.KineflowModelReader(FileName=str(path))
    for time in times_of(reader)[::3] or [0]:
        reader.GetClientSideObject().UpdateTimeStep(time + 0.1)
        if text := messages():
            break
    else:
        reader.SMProxy.GetProperty("MakesModel").SetElement(0, 1)
        reader.UpdateVTKObjects()
        output_at(reader, 0, port=1)
        text = messages()
    simple.Delete(reader)
    return text


def test_other_and_truncated_files_are_refused(saved, messages):
    whole = saved.read_bytes()
    for size in (0, 5, 60, len(whole) // 2, len(whole) - 1):
        saved.write_bytes(whole[:size])
        assert "truncated or damaged" in complaint_about(saved, messages)
    h5py.File(saved, "w").close()
    assert "is not a Kineflow model" in complaint_about(saved, messages)
    saved.unlink()
    assert "No such file" in complaint_about(saved, messages)


def test_a_newer_file_is_refused(saved, messages):
    with h5py.File(saved, "r+") as file:
        file.attrs["kineflow_model_version"] = [2]
    assert "version 2, from a newer Kineflow" in complaint_about(saved, messages)


def test_a_flipped_bit_is_found_or_harmless(saved, messages):
    whole, random, found = saved.read_bytes(), np.random.default_rng(5), 0
    expected = arrays_at(simple.OpenDataFile(str(saved)), 18)
    for i, place in enumerate([*range(0, 900, 23), *random.integers(len(whole), size=20)]):
        damaged = saved.with_name(f"{i}.kfm")
        damaged.write_bytes(whole[:place] + bytes([whole[place] ^ 1 << i % 8]) + whole[place + 1 :])
        if text := complaint_about(damaged, messages):
            assert "damaged" in text
            found += 1
        else:
            frame = arrays_at(simple.OpenDataFile(str(damaged)), 18)
            assert all(np.array_equal(frame[name], expected[name]) for name in expected)
    assert found > 40


def with_index(stored, index, path):
    """A file with good checksums, and another index."""
    packed = zstandard.compress(json.dumps(index).encode())
    with h5py.File(path, "w") as file:
        file["page 0"] = np.frombuffer(stored.heap + packed, np.uint8)
        file.attrs["kineflow_model_version"] = [1]
        file.attrs["heap_bytes"] = [len(stored.heap) + len(packed)]
        file.attrs["index"] = [len(stored.heap), len(packed)]
    return path


def places_in(value):
    if not isinstance(value, dict | list):
        return
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        yield from places_in(value[key])


@pytest.mark.parametrize("size", [2**31 - 1, 10**9, 10**15])
def test_absurd_sizes_are_refused(size, saved, messages):
    stored = Model(saved)
    act, mesh = stored.index["acts"][0], stored.index["meshes"][0]
    for owner, key in [
        (act["channels"][0], "tuples"),
        (act["channels"][0], "components"),
        (act["records"][0], 1),
        (mesh["lists"][0]["connectivity"], "tuples"),
    ]:
        owner[key], right = size, owner[key]
        text = complaint_about(with_index(stored, stored.index, saved), messages)
        assert "absurd" in text or "does not match its sizes" in text
        owner[key] = right


def test_a_fuzzed_index_never_crashes(saved, messages):
    stored, random, refused = Model(saved), np.random.default_rng(6), 0
    assert complaint_about(with_index(stored, stored.index, saved), messages) == ""
    places = list(places_in(stored.index))
    rounds = int(os.environ.get("KINEFLOW_FUZZ_ROUNDS", 150))
    for _ in range(rounds):
        owner, key = places[random.integers(len(places))]
        right = owner[key]
        alike = [other[key] for other, its_key in places if its_key == key]
        near = [right + 1, right - 1] if isinstance(right, int) else []
        odd = [None, -1, 0, 1, 2**31, 1e300, "", [], {}, alike[random.integers(len(alike))], *near]
        owner[key] = json.loads(json.dumps(odd[random.integers(len(odd))]))
        refused += bool(complaint_about(with_index(stored, stored.index, saved), messages))
        owner[key] = right
    assert refused > rounds / 3
