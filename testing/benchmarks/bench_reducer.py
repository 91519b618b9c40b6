"""Times the reducer beside a plain read of the series, and sets its keys beside clustering's."""

import argparse
import json
import sys
import tempfile
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1] / "support")]

from flow_cases import DATA, case_file, times_of
from paraview import simple
from series_tools import table_of
from timing import FOLDER, time_kineflow
from vtkmodules.vtkIOLegacy import vtkUnstructuredGridWriter

PAPER_SIZES = [("Bridge", 83_846, 832), ("Tower", 54_542, 2001)]
PAPER_KEYS = {"Bridge": 57, "Tower": 87}  # the paper's 56 and 86, made odd as its Eq. 1 has them


def properties_of(case, points, steps):
    return {"Case": case, "NumberOfPoints": points, "NumberOfSteps": steps}


def write_series(properties, folder):
    source, files = simple.KineflowSyntheticStructure(**properties), []
    writer = vtkUnstructuredGridWriter()
    writer.SetFileTypeToBinary()
    for index, time in enumerate(times_of(source)):
        source.UpdatePipeline(time)
        writer.SetInputData(source.GetClientSideObject().GetOutputDataObject(0))
        writer.SetFileName(str(folder / f"{index}.vtk"))
        writer.Write()
        files.append({"name": f"{index}.vtk", "time": time})
    simple.Delete(source)
    listing = folder / "steps.vtk.series"
    listing.write_text(json.dumps({"file-series-version": "1.0", "files": files}))
    return str(listing)


def report_time(label, case):
    found = time_kineflow("reducer_worker.py", case, time_limit=900).details
    print(
        f"{label}: {found['seconds']:.2f} s, {found['seconds'] / found['read']:.1f} plain reads; "
        f"{found['keys']:.0f} keys of {found['kept']:.0f} MB; a peak of {found['memory']:.0f} MB, "
        f"of {1.5 * found['kept'] + 500:.0f} allowed",
        flush=True,
    )


def time_reducing():
    if DATA.is_dir():
        report_time("frame_elcentro, from Exodus", {"file": case_file("frame_elcentro")})
    for size in [*PAPER_SIZES, ("Bridge", 1_000_000, 832)]:
        report_time(
            "{}, {:,} points, {:,} steps, generated".format(*size), {"made": properties_of(*size)}
        )
    for size in [*PAPER_SIZES, ("Bridge", 1_000_000, 208)]:
        with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
            listing = write_series(properties_of(*size), Path(folder).resolve())
            report_time("{}, {:,} points, {:,} steps, from files".format(*size), {"file": listing})


def compare_methods(name, source, count):
    def run(label, **properties):
        reducer = simple.KineflowKeyFrameReducer(Input=source, Arrays=["Points"], **properties)
        table = table_of(reducer)
        simple.Delete(reducer)
        keys, error = table["NumberOfKeyFrames"][0], table["WorstError"][0]
        print(
            f"{name}, {label}: {keys:.0f} keys ({keys / len(table['Time']):.1%}), worst error "
            f"{error:.2%}, similarity {table['Similarity'][0]:.5f}",
            flush=True,
        )
        return error

    run("clustering, uniform knots", Method="Clustering", NumberOfKeyFrames=count, Knots="Uniform")
    error = run("clustering", Method="Clustering", NumberOfKeyFrames=count)
    run("error bound at that error", Tolerance=error)
    run("error bound with as many keys", NumberOfKeyFrames=count)
    run("error bound at 1 %", Tolerance=0.01)


def count_keys():
    if DATA.is_dir():
        compare_methods("frame_elcentro", simple.OpenDataFile(case_file("frame_elcentro")), 101)
    for size in PAPER_SIZES:
        source = simple.KineflowSyntheticStructure(**properties_of(*size))
        compare_methods(size[0], source, PAPER_KEYS[size[0]])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["keys", "time"])
    only = parser.parse_args().only
    if only != "time":
        count_keys()
    if only != "keys":
        time_reducing()


main()
