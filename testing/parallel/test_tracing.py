"""The tracer and its analyses on two and three ranks, against one."""

import pickle
import sys
from pathlib import Path

import numpy as np
import pytest

sys.path.insert(0, str(Path(__file__).parent))

from flow_cases import DATA, case_file
from launch import run_on_ranks

pytestmark = pytest.mark.parametrize("ranks", [2, 3])


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """By number of ranks, and then by rank."""
    found, mixer = {}, [case_file("mixer_ami_2d")] if DATA.is_dir() else []
    for ranks in (1, 2, 3):
        folder = tmp_path_factory.mktemp("ranks")
        run_on_ranks(
            ranks,
            Path(__file__).with_name("tracing_job.py"),
            folder,
            *mixer,
            symmetric=True,
        )
        found[ranks] = [
            pickle.loads((folder / f"{rank}.pickle").read_bytes()) for rank in range(ranks)
        ]
    return found


def joined(run, key, port):
    """The rows of all ranks, by id and then by age."""
    tables = [table for rank in run if (table := rank[key]["tables"][port])["count"] > 0]
    if not tables:
        return {}
    rows = {
        name: np.concatenate([table[name] for table in tables])
        for name in tables[0]
        if name != "count"
    }
    order = np.lexsort([rows["ParticleAge"], rows["ParticleId"]])
    return {name: values[order] for name, values in rows.items()}


def keys_of(runs, case):
    keys = [key for key in runs[1][0] if key[0] == case]
    assert keys
    return keys


def assert_same(rows, expected, tolerance):
    assert rows.keys() == expected.keys()
    for name, values in expected.items():
        np.testing.assert_allclose(rows[name], values, atol=tolerance, rtol=0, err_msg=name)


def check_particles(runs, ranks, case, tolerance):
    for key in keys_of(runs, case):
        for port in (0, 1):
            assert_same(joined(runs[ranks], key, port), joined(runs[1], key, port), tolerance)
    return runs[ranks][0][key]["handovers"]


@pytest.mark.parametrize("case", ["static", "ghosts", "remeshed", "long steps", "periodic"])
def test_particles_are_handed_over_and_match(runs, ranks, case):
    assert check_particles(runs, ranks, case, 5e-5) > 20


def test_a_deforming_mesh_matches_as_far_as_its_motion_between_steps_is_known(runs, ranks):
    """Each piece takes its own rigid share out of the deformation."""
    assert check_particles(runs, ranks, "deforming", 1e-3) > 20


def test_particles_cross_a_sliding_interface_and_the_ranks(runs, ranks, data_file):
    assert check_particles(runs, ranks, "sliding", 2e-3) > 20


def test_particles_leave_a_rank_and_return(runs, ranks):
    ids = [set(runs[ranks][0]["ghosts", time]["tables"][0]["ParticleId"]) for time in (0.5, 1.2)]
    seeds = runs[ranks][0]["pathlines", 1.2]["tables"][0]
    started_here = set(seeds["ParticleId"][seeds["ParticleAge"] == 0])
    assert len(started_here & ids[1] - ids[0]) > 10


@pytest.mark.parametrize("case", ["spread", "streaklines", "limited"])
def test_with_the_whole_mesh_nothing_is_handed_over(runs, ranks, case):
    assert check_particles(runs, ranks, case, 5e-5) == 0
    counts = [rank[case, 1.2]["tables"][0]["count"] for rank in runs[ranks]]
    assert min(counts) > 0.7 * max(counts) if case == "spread" else sum(counts[1:]) == 0


@pytest.mark.parametrize("case", ["pathlines", "streamlines"])
def test_the_pieces_of_lines_join_up_into_the_same_lines(runs, ranks, case):
    for key in keys_of(runs, case):
        assert_same(joined(runs[ranks], key, 1), joined(runs[1], key, 1), 5e-5)
        rows, whole = joined(runs[ranks], key, 0), joined(runs[1], key, 0)
        places = [table["ParticleId"] * 100 + table["ParticleAge"] for table in (rows, whole)]
        for axis in range(3):
            np.testing.assert_allclose(
                np.interp(places[0], places[1], whole["points"][:, axis]),
                rows["points"][:, axis],
                atol=5e-4,
            )
        joints = np.sum(np.diff(places[0]) == 0)
        assert sum(rank[key]["lines"] for rank in runs[ranks]) == runs[1][0][key]["lines"] + joints
        assert joints > 20 and rows["ParticleAge"].max() == pytest.approx(
            whole["ParticleAge"].max()
        )


def test_visits_are_counted_once_on_the_rank_that_has_the_cell(runs, ranks):
    counts = [
        np.concatenate([rank["ghosts", 1.2]["visits"] for rank in runs[size]], axis=1)
        for size in (1, ranks)
    ]
    np.testing.assert_array_equal(*counts)


def test_a_first_step_that_one_rank_cannot_read_hangs_none(runs, ranks):
    assert (
        all(rank["first"][0] == 0 for rank in runs[ranks]) and "fail" in runs[ranks][-1]["first"][1]
    )
    assert sum(rank["first"][2] for rank in runs[ranks]) == runs[1][0]["first"][2] > 100


def test_analyses_match(runs, ranks):
    serial = runs[1][0]
    np.testing.assert_allclose(runs[ranks][0]["ftle"], serial["ftle"], atol=2e-3)
    assert len(runs[ranks][1]["ftle"][0]) == 0 and np.ptp(serial["ftle"][1]) > 0.5
    for name in ("gaps", "ages"):
        np.testing.assert_allclose(
            np.concatenate([rank[name] for rank in runs[ranks]]), serial[name], atol=5e-5
        )


@pytest.mark.parametrize(
    ("fault", "words"),
    [("unreadable", "could not be read"), ("corrupt", "NaN or infinite"), ("cancelled", "")],
)
def test_a_fault_on_one_rank_ends_the_request_on_all_and_the_next_one_works(
    runs, ranks, fault, words
):
    for points, text, _ in (rank[fault] for rank in runs[ranks]):
        assert points == 0 and words in text and bool(text) == bool(words)
    assert sum(rank[fault][2] for rank in runs[ranks]) == runs[1][0][fault][2] > 100
