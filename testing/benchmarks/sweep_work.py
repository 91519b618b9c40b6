"""Times one job of bench_sweep.py, in any of the programs that run them."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from flow_cases import leaves
from peak_memory import watch_memory


def bytes_in(outputs, frames=1):
    """Of the distinct arrays. Those of points count once for each frame, and cells once."""
    found = {}
    for block in (b for data in outputs for b in leaves(data) if b.IsA("vtkDataSet")):
        data = block.GetPointData()
        arrays = [(data.GetArray(i), frames) for i in range(data.GetNumberOfArrays())]
        if block.IsA("vtkPointSet") and block.GetPoints():
            arrays.append((block.GetPoints().GetData(), frames))
        if block.IsA("vtkUnstructuredGrid"):
            arrays.append((block.GetCells().GetConnectivityArray(), 1))
        for array, count in arrays:
            found[array.__this__] = count * array.GetNumberOfValues() * array.GetDataTypeSize()
    return sum(found.values())


@dataclass
class Work:
    advance: Callable
    times: Sequence
    algorithm: object  # whose output is the result; None for a writer
    series: object
    files: Sequence = ()
    proxy: object = None  # that is still to be shown

    def clock(self):
        """It stands still while the input works."""
        return time.perf_counter() - (self.series.seconds if self.series else 0)

    def seconds_for(self, times):
        start = self.clock()
        for moment in times:
            self.advance(moment)
        return self.clock() - start

    def measure(self):
        gained = watch_memory()
        found = {"seconds": self.seconds_for(self.times), "MB": gained()}
        taken = [self.series.steps[step] for step in set(self.series.reads)] if self.series else []
        found["bytes"] = bytes_in(taken) + sum(file.stat().st_size for file in self.files)
        if self.algorithm:
            output = self.algorithm.GetOutputDataObject(0)
            found["rows"] = sum(map(output.GetNumberOfElements, (output.POINT, output.ROW)))
            found["bytes"] += bytes_in([output], len(self.times))
        return found

    def replay(self):
        """Seconds a frame: forward, stepping back, and in a second loop."""
        found = {"seconds": self.seconds_for(self.times) / len(self.times)}
        reads = len(self.series.reads) if self.series else 0
        back = [self.seconds_for([moment]) for moment in self.times[-2::-1]]
        found |= {"back": sum(back) / len(back), "slowest": max(back)}
        found["loop"] = self.seconds_for(self.times[1:]) / len(back)
        return found | {"reads": len(self.series.reads) - reads if self.series else "uncounted"}
