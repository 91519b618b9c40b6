"""Key frames, model files and decimation on one, two and three ranks."""

import pickle
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

sys.path.insert(0, str(Path(__file__).parent))

from flow_cases import leaves
from launch import run_on_ranks
from model_files import Model
from paraview import simple
from piece_series import CASES, LENGTH, TIMES, WIDTH, load
from read_model import pieces_of
from series_tools import output_at
from tetrahedra import points_of, values_of

RANKS = (1, 3, 2)  # each opens the files of those before it
REALS = [(False, "Points"), (False, "Heat"), (True, "Load")]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("series")


@pytest.fixture(scope="module")
def seen(folder):
    """By the number of ranks and the job: what each rank saw."""
    found = {}
    for ranks in RANKS:
        script = Path(__file__).with_name("series_job.py")
        print(run_on_ranks(ranks, script, folder, symmetric=True))
        each = [
            pickle.loads((folder / f"seen {ranks} {r}.pickle").read_bytes()) for r in range(ranks)
        ]
        found[ranks] = {job: [one[job] for one in each] for job in each[0]}
    return found


def truth_at(case, step):
    """For each array: the ids, which count on through the blocks, and the values."""
    found = {}
    for block in leaves(CASES[case](step, 0, 1, 0)):
        for on_cells, name in REALS:
            data = block.GetCellData() if on_cells else block.GetPointData()
            values = points_of(block) if name == "Points" else values_of(data, name)
            found.setdefault((on_cells, name), []).append(
                (values_of(data, "Id").copy(), values.reshape(len(values), -1).copy())
            )
    return found


def largest_changes(case):
    """From the first step of each mesh."""
    changes, origins = Counter(), {}
    for step in range(len(TIMES)):
        for key, blocks in truth_at(case, step).items():
            for number, (ids, values) in enumerate(blocks):
                first_ids, first = origins.setdefault((key, number, ids.max()), (ids, values))
                moved = np.linalg.norm(values - first[np.searchsorted(first_ids, ids)], axis=1)
                changes[key] = max(moved.max(), changes[key])
    return changes


def worst_error(case, by_rank):
    """Of all ranks' frames, as a share of the change. Each cell must be there once."""
    changes, worst = largest_changes(case), 0
    for step in range(len(TIMES)):
        truth, own_cells = truth_at(case, step), []
        blocks = [block for seen in by_rank for block in seen["frames"][step]]
        for number, block in enumerate(blocks):
            cells = block[True, "Id"]
            own_cells += list(cells[block.get((True, "vtkGhostType"), 0 * cells) == 0])
            for key in REALS:
                ids, values = truth[key][number if case == "blocks" else 0]
                expected = values[np.searchsorted(ids, block[key[0], "Id"])]
                gap = np.linalg.norm(block[key].reshape(expected.shape) - expected, axis=1).max()
                worst = max(gap / changes[key] if gap else 0, worst)
        assert sorted(own_cells) == sorted(np.concatenate([ids for ids, _ in truth[True, "Load"]]))
    return worst


@pytest.mark.parametrize("ranks", RANKS)
@pytest.mark.parametrize("case", CASES)
def test_all_ranks_keep_the_same_keys_within_the_bound(seen, case, ranks):
    results, (alone,) = seen[ranks]["reduce", case], seen[1]["reduce", case]
    assert all(
        (r["keys"], r["reads"]) == (results[0]["keys"], results[0]["reads"]) for r in results
    )
    if case in ("remeshed", "blocks"):
        assert len(results[0]["keys"]) == pytest.approx(len(alone["keys"]), abs=2)
    else:
        assert results[0]["keys"] == alone["keys"]
        for name in ("Heat Worst", "Load Worst"):
            assert np.array_equal(results[0]["table"][name], alone["table"][name])
    worst = worst_error(case, results)
    assert 0.001 < worst <= 0.003 and len(results[0]["keys"]) < 45
    assert results[0]["table"]["WorstError"] == pytest.approx(worst)
    assert all(not other["table"] for other in results[1:])


@pytest.mark.parametrize("ranks", RANKS[1:])
@pytest.mark.parametrize("way", ["count", "clusters"])
def test_a_number_of_keys_gives_those_of_one_rank(seen, way, ranks):
    assert all(r["keys"] == seen[1]["reduce", way][0]["keys"] for r in seen[ranks]["reduce", way])


@pytest.mark.parametrize("ranks", RANKS)
def test_a_series_that_is_only_sampled_keeps_the_bound(seen, ranks):
    results, (alone,) = seen[ranks]["large"], seen[1]["large"]
    assert all(r["keys"] == results[0]["keys"] for r in results)
    assert len(results[0]["keys"]) == pytest.approx(len(alone["keys"]), rel=0.1)
    assert sum(r["points"] for r in results) == alone["points"]
    assert max(r["points"] for r in results) < 1.2 * alone["points"] / ranks
    error, change = np.max([r["worst"]["Stress"] for r in results], axis=0)
    assert 0 < error <= 0.02 * change


@pytest.mark.parametrize("ranks", RANKS[1:])
@pytest.mark.parametrize("case", ["breaking", "remeshed", "blocks", "first rank empty"])
def test_playback_has_no_faces_between_pieces(seen, case, ranks):
    results, (alone,) = seen[ranks]["faces", case], seen[1]["faces", case]
    assert list(np.sum([r["faces"] for r in results], axis=0)) == alone["faces"]
    assert {r["blocks"] for r in results} == {ranks * alone["blocks"]}


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize(("writers", "readers"), combinations(RANKS, 2))
def test_a_model_file_opens_on_other_ranks(seen, case, writers, readers):
    results, reads = seen[readers]["load", case, writers], seen[writers]["save", case]
    assert 0.0003 < worst_error(case, results) <= 0.001
    assert {r["type"] for r in results} == {CASES[case](0, 0, 1, 0).GetClassName()}
    assert all(each == reads[0] for each in reads)


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("writers", RANKS[1:])
def test_a_model_file_of_several_ranks_opens_whole_on_one(seen, folder, case, writers):
    assert 0.0003 < worst_error(case, [load(folder / f"{case} {writers}.kfm")]) <= 0.001


@pytest.mark.parametrize("ranks", RANKS)
def test_translucency_on_several_ranks_gets_one_warning(seen, ranks):
    texts = [text for result in seen[ranks]["translucent"] for text in result]
    assert [i for i, text in enumerate(texts) if text] == [1] * (ranks > 1)
    assert ("wrong order" in texts[1]) == (ranks > 1)


def test_numpy_reads_each_piece_and_empty_ranks_have_none(seen, folder):
    path = folder / "first rank empty 3.kfm"
    assert pieces_of(path) == [1, 2] and pieces_of(folder / "static 1.kfm") == [0]
    ((ids, heat),) = truth_at("static", 33)[False, "Heat"]
    for piece in (1, 2):
        (block,) = Model(path, piece).blocks_at(33)
        expected = heat[np.searchsorted(ids, block["point", "Id"].ravel())]
        gap = np.abs(block["point", "Heat"] - expected).max()
        assert gap <= 0.001 * largest_changes("static")[False, "Heat"]


@pytest.mark.parametrize("ranks", RANKS[1:])
def test_pieces_of_an_image_become_partitions(seen, folder, ranks):
    path = folder / f"noise {ranks}.kfm"
    whole = output_at(simple.OpenDataFile(str(path)), 0)
    assert whole.GetClassName() == "vtkPartitionedDataSet" and path.stat().st_size > ranks * 2**22
    sums = [values_of(part.GetPointData(), "RandomPointVectors").sum() for part in leaves(whole)]
    assert sums == seen[ranks]["noise"]


@pytest.mark.parametrize("ranks", RANKS)
@pytest.mark.parametrize("case", ["static", "no ghosts", "first rank empty"])
def test_decimated_pieces_meet_and_report_for_all(seen, case, ranks):
    results, (alone,) = seen[ranks]["decimate", case], seen[1]["decimate", case]
    corners = np.concatenate([r["corners"] for r in results])
    # The field is in the key, so both sides of a face must have the same values too.
    faces = Counter(frozenset(f) for tet in corners for f in combinations(map(tuple, tet), 3))
    outer = np.array([list(face) for face, count in faces.items() if count == 1])[:, :, :3]
    assert ((outer == 0).all(axis=1) | (outer == [LENGTH, WIDTH, WIDTH]).all(axis=1)).any(1).all()
    volume = np.linalg.det(corners[:, 1:, :3] - corners[:, :1, :3]).sum() / 6
    assert volume == pytest.approx(LENGTH * WIDTH**2)
    first = results[0]
    assert all(r["summary"] == first["summary"] for r in results)
    total = round(len(corners) / (1 - first["Reduction"]))
    assert f"of {total} tetrahedra" in alone["summary"] and "all 61 steps" in first["summary"]
    assert first["Reduction"] > 0.25 and 0 < first["WorstRelativeError"] <= 0.1
    ranges = [r["WorstErrors"] / r["WorstRelativeError"] for r in (first, alone)]
    assert ranges[0] == pytest.approx(ranges[1])


@pytest.mark.parametrize("ranks", RANKS)
def test_a_changing_mesh_is_decimated_step_by_step(seen, ranks):
    for result in seen[ranks]["decimate", "remeshed"]:
        assert "on its own" in result["summary"] and len(result["corners"]) > 0


@pytest.mark.parametrize("ranks", RANKS)
def test_a_failure_on_one_rank_ends_the_request_on_all(seen, ranks):
    jobs = [job for job in seen[ranks] if job[0] == "upset" and job[1] not in ("writer", "reader")]
    assert len(jobs) == 8
    for job in jobs:
        results = seen[ranks][job]
        assert all(r["cells"] == 0 and r["later"] > 0 for r in results), job
        assert any(r["text"] for r in results) == (job[2] != "cancel"), job
    for result in seen[ranks]["upset", "reader"]:
        assert result["cells"] == [0, 0] and "absent.kfm" in result["text"]


@pytest.mark.parametrize("ranks", RANKS)
@pytest.mark.parametrize("how", ["later step", "cancel", "no folder"])
def test_a_failure_on_one_rank_leaves_the_earlier_file(seen, folder, how, ranks):
    for text in seen[ranks]["upset", "writer", how]:
        assert ("earlier.kfm: " in text) == (how != "cancel"), text
    left = {path.name: path.read_text() for path in (folder / f"upset {ranks}" / how).glob("*")}
    assert left == ({} if how == "no folder" else {"earlier.kfm": "earlier"})
