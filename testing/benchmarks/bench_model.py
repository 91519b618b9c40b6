"""Sets the model file's size beside ZFP's, and times writing, opening and playing it."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

import numpy as np
from flow_cases import DATA, case_file, leaves, times_of
from paraview import simple
from series_tools import arrays_at, distances, output_at, series_source
from timing import FOLDER, time_kineflow

# ParaView loads CFITSIO, whose stream_open would take the place of ZFP's own.
sys.setdlopenflags(os.RTLD_NOW | os.RTLD_DEEPBIND)
import zfpy

sys.setdlopenflags(os.RTLD_NOW)

TOLERANCE = 0.001
PAPER_SIZES = [
    {"Case": "Bridge", "NumberOfPoints": 83_846, "NumberOfSteps": 832},
    {"Case": "Tower", "NumberOfPoints": 54_542, "NumberOfSteps": 2001},
]
REAL_ARRAYS = {
    "frame_elcentro": ["DISPL", "VonMises"],
    "blow_restart": ["DISPLACEMENT", "THICKNESS"],
}


class OneArray:
    """The steps of a source with one of its real arrays, on the points of its first step."""

    def __init__(self, source, name):
        self.source, self.name, self.times, self.points = source, name, times_of(source), {}

    def __getitem__(self, step):
        data = output_at(self.source, self.times[step])
        copy = data.NewInstance()
        if data.IsA("vtkCompositeDataSet"):
            copy.DeepCopy(data)
        else:
            copy.ShallowCopy(data)
        for place, block in enumerate(leaves(copy)):
            block.SetPoints(self.points.setdefault(place, block.GetPoints()))
            arrays = block.GetPointData()
            for array in [arrays.GetArray(i) for i in range(arrays.GetNumberOfArrays())]:
                if array.GetName() != self.name and array.GetDataTypeAsString() in "float double":
                    arrays.RemoveArray(array.GetName())
        return copy


def zfp_bytes_within(values, accuracy, bound):
    """Each component is a table of steps by points. None if a tuple is outside the bound."""
    size = 0
    for first in range(0, values.shape[1], 2048):
        squared = 0
        for part in np.ascontiguousarray(values[:, first : first + 2048].transpose(2, 0, 1)):
            packed = zfpy.compress_numpy(part, tolerance=accuracy)
            size += len(packed)
            squared += (zfpy.decompress_numpy(packed) - part) ** 2
        if squared.max() > bound**2:
            return None
    return size


def zfp_bytes(values, bound):
    """ZFP stays well under its accuracy, so it gets the loosest that keeps the bound."""
    accuracy = 2 ** np.ceil(np.log2(16 * bound))
    while (size := zfp_bytes_within(values, accuracy, bound)) is None:
        accuracy /= 2
    return size


def report_size(label, source, name, path):
    times = times_of(source)
    sizes = []
    for kept in (None, name):
        series = series_source(times, OneArray(source, kept))[0]
        simple.SaveData(str(path), proxy=series, Tolerance=TOLERANCE)
        sizes.append(path.stat().st_size)
    reader, first = simple.OpenDataFile(str(path)), arrays_at(source, times[0])[name]
    values, change, error = np.empty((len(times), *first.shape), np.float32), 0, 0
    for step, time in enumerate(times):
        values[step] = truth = arrays_at(source, time)[name]
        change = max(change, distances(truth, first).max())
        error = max(error, distances(arrays_at(reader, time)[name], truth).max())
    simple.Delete(reader)
    (mesh, own), zfp = sizes, zfp_bytes(values, TOLERANCE * change)
    print(
        f"{label}, {name}: {values.nbytes / 1e6:.3f} MB raw\n"
        f"  Kineflow {values.nbytes / own:7.1f} times smaller: {own / 1e3:.1f} kB, of which the "
        f"mesh is {mesh / 1e3:.1f}; worst error {error / change:.4%}\n"
        f"  ZFP      {values.nbytes / zfp:7.1f} times smaller, with no mesh: {zfp / own:.1f} times "
        f"Kineflow's file, and {zfp / (own - mesh):.1f} times its array",
        flush=True,
    )


def compare_sizes(path):
    for case, names in REAL_ARRAYS.items() if DATA.is_dir() else []:
        source = simple.OpenDataFile(case_file(case), ApplyDisplacements=0)
        for name in names:
            report_size(case, source, name, path)
    for made in PAPER_SIZES:
        for name in ("Displacement", "Stress"):
            report_size(made["Case"], simple.KineflowSyntheticStructure(**made), name, path)


def time_writing(path):
    for case in ("Tower", "Bridge"):
        made = {"Case": case, "NumberOfPoints": 1_000_000, "NumberOfSteps": 1000}
        for arrays in ([], ["Displacement", "Stress"]):
            job = {"write": str(path), "made": made, "arrays": arrays}
            found = time_kineflow("model_worker.py", job, time_limit=900).details
            read = time_kineflow("model_worker.py", {"read": str(path)}).details
            print(
                f"{case}, 1M points, 1,000 steps, {found['raw']:.0f} GB: {found['seconds']:.1f} s, "
                f"{found['seconds'] / found['read']:.1f} plain reads of {found['read']:.1f} s; "
                "a peak of "
                f"{found['memory']:.0f} MB; {path.stat().st_size / 1e6:.0f} MB on disk\n"
                f"  its first step is read in {read['seconds']:.2f} s, and later ones in "
                f"{1000 * read['frame']:.0f} ms, within {read['memory']:.0f} MB",
                flush=True,
            )


def time_playing(path):
    for made in PAPER_SIZES:
        simple.SaveData(str(path), proxy=simple.KineflowSyntheticStructure(**made))
        found = time_kineflow("model_worker.py", {"play": str(path)}).details
        print(
            f"{made['Case']}, all arrays, {path.stat().st_size / 1e6:.1f} MB: the first frame is "
            f"drawn after {found['seconds']:.2f} s; a still redraw takes {found['still']:.3f} s, "
            f"the next step {found['next']:.2f} of that, and a jump {found['jump']:.2f}; a step "
            f"of ordinary data takes {1000 * found['frame']:.1f} ms",
            flush=True,
        )


def main():
    parts = {"size": compare_sizes, "write": time_writing, "play": time_playing}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
        for name in [only] if only else parts:
            parts[name](Path(folder).resolve() / "bench.kfm")


main()
