"""Series that give each MPI rank a piece, and are the same in all on any number of ranks."""

import numpy as np
from flow_cases import leaves
from memory_series import MemorySeries, add_array, make_grid
from paraview import simple
from series_tools import output_at
from tetrahedra import points_of, values_of
from tracing import source_of
from vtkmodules.vtkCommonDataModel import (
    VTK_HEXAHEDRON,
    vtkDataObject,
    vtkMultiBlockDataSet,
    vtkUnstructuredGrid,
)
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline

TIMES = np.linspace(0, 6, 61)
LENGTH, WIDTH = 18, 5  # of the bar, in cells

# VTK 9.6 may crash when it frees the attributes of a Python algorithm that a pipeline outlived.
kept = []


def bar(step, layers, own=None, width=WIDTH, gap=None, moves=True):
    """Some layers of a bar that waves most at its far end. Those not in `own` are ghosts."""
    if not len(layers):
        return vtkUnstructuredGrid()
    x, y, z = np.mgrid[layers[0] : layers[-1] + 2, : width + 1, : width + 1].reshape(3, -1)
    ids = np.arange(len(x)).reshape(-1, width + 1, width + 1)
    low, high = slice(None, -1), slice(1, None)
    rim = [(low, low), (high, low), (high, high), (low, high)]
    cells = np.column_stack([ids[a, b, c].ravel() for c in (low, high) for a, b in rim])
    cell_ids = layers[0] * width**2 + np.arange(len(cells))
    is_kept = cell_ids // width**2 != gap
    cells, cell_ids, time = cells[is_kept], cell_ids[is_kept], TIMES[step]
    rest = np.column_stack([x, y * WIDTH / width, z * WIDTH / width])
    wave = (x / LENGTH) ** 3 * np.sin(time * (1 + x / 9) + 0.1 * y + 0.07 * z)
    grid = make_grid(rest + np.outer(wave, [0, 1, 2]) * moves, cells, VTK_HEXAHEDRON)
    heat = np.exp(-((x - 3 * time) ** 2) / 20) * (1 + 0.1 * y - 0.03 * z) * (1 + x) - 2
    add_array(grid.GetPointData(), "Heat", heat)
    add_array(grid.GetPointData(), "Id", (x * 100 + y) * 100 + z)
    add_array(grid.GetCellData(), "Load", np.cos(time + 0.01 * cell_ids) - 2)
    add_array(grid.GetCellData(), "Id", cell_ids)
    if own is not None and len(own) < len(layers):
        is_ghost = ~np.isin(cell_ids // width**2, own)
        add_array(grid.GetCellData(), "vtkGhostType", is_ghost.astype(np.uint8))
    return grid


def piece_of_bar(step, piece, pieces, ghosts, **shape):
    own = np.array_split(np.arange(LENGTH), pieces)[piece] if piece >= 0 else []
    wider = range(max(own[0] - ghosts, 0), min(own[-1] + 1 + ghosts, LENGTH)) if len(own) else []
    return bar(step, wider, own, **shape)


def blocks(step, piece, pieces, ghosts):
    """The second is remeshed, and only its rank can know."""
    tree = vtkMultiBlockDataSet()
    tree.SetNumberOfBlocks(2)
    for block in range(piece, 2, pieces):
        width = 4 if block == 1 and step > 30 else WIDTH
        tree.SetBlock(block, bar(step, range(9 * block, 9 * block + 9), width=width))
    return tree


CASES = {
    "moving": piece_of_bar,
    "static": lambda *request: piece_of_bar(*request, moves=False),
    "no ghosts": lambda step, piece, pieces, _: piece_of_bar(step, piece, pieces, 0, moves=False),
    "first rank empty": lambda step, piece, pieces, ghosts: piece_of_bar(
        step, piece - (pieces > 1), max(pieces - 1, 1), ghosts, moves=False
    ),
    "breaking": lambda step, *request: piece_of_bar(step, *request, gap=9 if step > 24 else None),
    "remeshed": lambda step, *request: piece_of_bar(step, *request, width=5 + step // 25),
    "blocks": blocks,
}


class PieceSeries(MemorySeries):
    """It fails at the steps in `broken`."""

    def __init__(self, case):
        self.make, self.broken = CASES[case], set()
        super().__init__(TIMES, [self.make(0, 0, 1, 0)])

    def RequestInformation(self, request, inputs, outputs):
        outputs.GetInformationObject(0).Set(self.CAN_HANDLE_PIECE_REQUEST(), 1)
        return super().RequestInformation(request, inputs, outputs)

    def RequestData(self, request, inputs, outputs):
        info, output = outputs.GetInformationObject(0), vtkDataObject.GetData(outputs)
        step = int(np.abs(TIMES - info.Get(Pipeline.UPDATE_TIME_STEP())).argmin())
        self.reads.append(step)
        if step in self.broken:
            return 0
        piece = info.Get(Pipeline.UPDATE_PIECE_NUMBER())
        pieces = max(info.Get(Pipeline.UPDATE_NUMBER_OF_PIECES()), 1)
        ghosts = info.Get(Pipeline.UPDATE_NUMBER_OF_GHOST_LEVELS())
        output.ShallowCopy(self.make(step, piece, pieces, ghosts))
        output.GetInformation().Set(vtkDataObject.DATA_TIME_STEP(), TIMES[step])
        return 1


def piece_source(case):
    """A proxy whose output is the series, and the algorithm behind it."""
    series = PieceSeries(case)
    kept.append(series)
    source = simple.TemporalShiftScale(Input=source_of(series.steps[0]))
    source.GetClientSideObject().SetInputConnection(series.GetOutputPort())
    source.UpdatePipelineInformation()
    return source, series


def blocks_at(proxy, time):
    """For each block with cells: its arrays, by whether they are on cells and by name."""
    found = []
    for block in leaves(output_at(proxy, time)):
        if block.GetNumberOfCells():
            found.append({(False, "Points"): points_of(block)})
            for on_cells, data in enumerate([block.GetPointData(), block.GetCellData()]):
                for name in map(data.GetArrayName, range(data.GetNumberOfArrays())):
                    found[-1][bool(on_cells), name] = values_of(data, name).copy()
    return found


def load(path):
    reader = simple.OpenDataFile(str(path))
    frames = [blocks_at(reader, time) for time in TIMES]
    return {"frames": frames, "type": output_at(reader, 0).GetClassName()}
