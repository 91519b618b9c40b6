"""Reads a Kineflow model file without ParaView. docs/model-layout.md describes the layout."""

import json
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import zstandard
from scipy.interpolate import CubicHermiteSpline, CubicSpline

SLAB_TUPLES, EXACT = 16384, -(2**31)


def unpack(frame: bytes, dtype: str, lag: int = 0) -> Any:
    data = np.frombuffer(zstandard.decompress(frame), np.uint8)
    size = np.dtype(dtype).itemsize
    if size == 1:
        return data.view(dtype)
    folded = data.reshape(size, -1).T.copy().view(f"<u{size}").ravel()
    items = (folded >> 1) ^ -(folded & 1)
    for first in range(lag):
        items[first::lag] = np.cumsum(items[first::lag], dtype=items.dtype)
    return items.view(dtype)


class Words:
    def __init__(self, frame: bytes) -> None:
        self.left = unpack(frame, "<i4")

    def take(self, count: int) -> Any:
        taken, self.left = self.left[:count], self.left[count:]
        return taken

    def one(self) -> int:
        return int(self.take(1)[0])

    def double(self) -> float:
        return float(self.take(2).view("<f8")[0])

    def sequence(self, count: int) -> Any:
        order, values = self.one(), self.take(count)
        for _ in range(order):
            values = np.cumsum(values, dtype=np.int32)
        return values

    def modes(self, tuples: int, components: int) -> list[Any]:
        return [
            np.transpose([self.sequence(tuples) for _ in range(components)])
            for _ in range(self.one())
        ]

    def weights(self, rank: int, times: Any, step: int) -> Any:
        knots = [0]
        while rank and knots[-1] < len(times) - 1:
            knots.append(knots[-1] + self.one())
        controls = np.transpose(
            [2.0 ** self.one() * self.sequence(len(knots)) for _ in range(rank)]
        )
        if not rank or step in knots:
            return controls[knots.index(step)] if rank else []
        before, at = int(np.searchsorted(knots, step)) - 1, times[knots]
        ends, slopes = [before, before + 1], []
        for knot in ends:
            near = slice(max(knot - 5, 0), knot + 6)
            slopes.append(CubicSpline(at[near], controls[near])(at[knot], 1))
        return CubicHermiteSpline(at[ends], controls[ends], slopes)(times[step])


def move(origin: Any, basis: bytes, window: bytes, times: Any, step: int) -> tuple[Any, Any]:
    """One slab at a step of a window, in the order of its tiles; and that order."""
    shared = Words(basis) if basis else None
    tile_tuples = shared.one() if shared else 1024
    order = shared.sequence(len(origin)) if shared and shared.one() else np.arange(len(origin))
    values = origin[order]
    if window:
        words = Words(window)
        unit = words.double()
        for tile in np.split(values, range(tile_tuples, len(values), tile_tuples)):
            floor = 0 if words.one() else -np.inf
            modes = (shared.modes(*tile.shape) if shared else []) + words.modes(*tile.shape)
            weights = words.weights(len(modes), times, step)
            offset = sum(weight * mode for weight, mode in zip(weights, modes, strict=True))
            tile[:] = np.maximum(tile + unit * offset, floor)
    return values, order


def patch(values: Any, frame: bytes) -> Any:
    if zstandard.frame_content_size(frame) == values.nbytes:
        return unpack(frame, values.dtype, values.shape[1]).reshape(values.shape)
    words = Words(frame)
    quantum, codes = words.double(), words.take(values.size).reshape(values.shape)
    sums = values + quantum * np.where(codes == EXACT, 0, codes)
    sums[(sums < 0) & (sums >= -quantum / 2) & (values >= 0)] = 0
    result = sums.astype(values.dtype)
    result[codes == EXACT] = words.left.view(values.dtype)
    return result


def pieces_of(path: Path) -> list[int]:
    with h5py.File(path) as file:
        return [int(number) for number in file.attrs.get("pieces", [0])]


class Model:
    """One piece of a file. The number may be left out if it has no other."""

    def __init__(self, path: Path, piece: int | None = None) -> None:
        (piece,) = pieces_of(path) if piece is None else [piece]
        with h5py.File(path) as file:
            group = file[f"piece {piece}" if piece else "/"]
            pages = sum(name.startswith("page ") for name in group)
            self.heap = b"".join(group[f"page {i}"][:].tobytes() for i in range(pages))
            self.index = json.loads(zstandard.decompress(self.read(group.attrs["index"])))

    def read(self, address: Any) -> bytes:
        return self.heap[address[0] : address[0] + address[1]]

    def frames(self, address: Any, count: int) -> list[bytes]:
        record = self.read(address)
        if not record:
            return [b""] * count
        ends = 4 * count + np.cumsum([0, *np.frombuffer(record, "<u4", count).tolist()])
        return [record[ends[i] : ends[i + 1]] for i in range(count)]

    def channel(self, act: Any, first: int, number: int, step: int) -> Any:
        """At a step of the act that starts at step `first`."""
        channel, records, length = act["channels"][number], act["records"], act["window"]
        counts = [-(-each["tuples"] // SLAB_TUPLES) for each in act["channels"]]
        width, own = channel["components"], slice(sum(counts[:number]), sum(counts[: number + 1]))
        slabs = [
            unpack(frame, channel["dtype"], width).reshape(-1, width)
            for frame in self.frames(records[number], counts[number])
        ]
        if step > 0:
            window, place = divmod(step - 1, length)
            times = self.index["times"][first : first + len(act["steps"])]
            times = np.array(times[step - place :][:length])
            start = len(counts) + 1 + window * (length + 1)
            needed = [len(counts), start, start + 1 + place]
            bases, windows, patches = (self.frames(records[i], sum(counts))[own] for i in needed)
            for i, slab in enumerate(slabs):
                values, order = move(slab, bases[i], windows[i], times, place)
                slab[order] = patch(values, patches[i]) if patches[i] else values
        return np.concatenate(slabs)

    def array(self, description: Any) -> Any:
        values = unpack(self.read(description["data"]), description["dtype"], description["lag"])
        return values.reshape(-1, description["components"])

    def leaves(self, number: int) -> list[Any]:
        node = self.index["nodes"][number]
        if "mesh" in node:
            return [node]
        children = [child["node"] for child in node["children"] if "node" in child]
        return [leaf for child in children for leaf in self.leaves(child)]

    def blocks_at(self, step: int) -> list[dict[tuple[str, str], Any]]:
        """Each block's arrays of numbers, by their place and name."""
        first, blocks = 0, []
        for act in self.index["acts"]:
            if step < first + len(act["steps"]):
                break
            first += len(act["steps"])
        for node in self.leaves(act["steps"][step - first]):
            mesh, arrays = self.index["meshes"][node["mesh"]], {}
            for each in (each for each in node["arrays"] if "ends" not in each):
                if "channel" in each:
                    values = self.channel(act, first, each["channel"], step - first)
                else:
                    values = self.array(each.get("survivors_of", each))
                kept = mesh.get("kept_cells" if each["place"] == "cell" else "kept_points")
                if kept and "data" not in each:
                    values = values[self.array(kept).ravel()]
                arrays[each["place"], each.get("name", "")] = values
            blocks.append(arrays)
        return blocks
