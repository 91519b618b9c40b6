"""Times one job of bench_sweep.py, in any of the programs that run them."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from flow_cases import leaves
from peak_memory import watch_memory


def arrays_of(data):
    """The bytes of each array of points and their data, by its address."""
    found = {}
    for block in (block for block in leaves(data) if block.IsA("vtkDataSet")):
        arrays = [
            *map(block.GetPointData().GetArray, range(block.GetPointData().GetNumberOfArrays()))
        ]
        if block.IsA("vtkPointSet") and block.GetPoints():
            arrays.append(block.GetPoints().GetData())
        if block.IsA("vtkUnstructuredGrid"):
            arrays.append(block.GetCells().GetConnectivityArray())
        found |= {a.__this__: a.GetNumberOfValues() * a.GetDataTypeSize() for a in arrays if a}
    return found


@dataclass
class Work:
    advance: Callable
    times: Sequence
    algorithm: object  # whose output is the result; None for a writer
    series: object
    files: Sequence = ()
    proxy: object = None  # that is still to be shown

    def seconds_for(self, times):
        """Without the time that the input takes."""
        own = lambda: time.perf_counter() - (self.series.seconds if self.series else 0)  # noqa: E731
        start = own()
        for moment in times:
            self.advance(moment)
        return own() - start

    def measure(self):
        gained = watch_memory()
        found = {"seconds": self.seconds_for(self.times), "MB": gained()}
        taken = {}
        for step in set(self.series.reads) if self.series else []:
            taken |= arrays_of(self.series.steps[step])
        found["bytes"] = sum(taken.values()) + sum(file.stat().st_size for file in self.files)
        if self.algorithm:
            output = self.algorithm.GetOutputDataObject(0)
            found["rows"] = output.GetNumberOfElements(output.POINT) + output.GetNumberOfElements(
                output.ROW
            )
            last = arrays_of(output)
            cells = [
                b.GetCells().GetConnectivityArray().__this__
                for b in leaves(output)
                if b.IsA("vtkUnstructuredGrid")
            ]
            found["bytes"] += sum(
                size * (1 if at in cells else len(self.times)) for at, size in last.items()
            )
        return found

    def replay(self):
        """Seconds a frame: forward, stepping back, and in a second loop."""
        found = {"seconds": self.seconds_for(self.times) / len(self.times)}
        reads = len(self.series.reads) if self.series else 0
        back = [self.seconds_for([moment]) for moment in self.times[-2::-1]]
        found |= {"back": sum(back) / len(back), "slowest": max(back)}
        found["loop"] = self.seconds_for(self.times[1:]) / len(back)
        return found | {"reads": len(self.series.reads) - reads if self.series else 0}
