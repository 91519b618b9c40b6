"""Cuts series into the pieces of this MPI rank, and gives them to a filter."""

import numpy as np
from memory_series import MemorySeries, add_array
from vtkmodules.vtkCommonExecutionModel import vtkAlgorithm
from vtkmodules.vtkFiltersCore import vtkThreshold
from vtkmodules.vtkParallelCore import vtkMultiProcessController

RANK = vtkMultiProcessController.GetGlobalController().GetLocalProcessId()
RANKS = vtkMultiProcessController.GetGlobalController().GetNumberOfProcesses()


def piece_of(grid, ghosts=0, holders=RANKS):
    """A run of cells, with `ghosts` more on each side. Only the last `holders` ranks get any."""
    count, place = grid.GetNumberOfCells(), RANK - (RANKS - holders)
    first, end = count * place // holders, count * (place + 1) // holders
    numbers, numbered = np.arange(count), grid.NewInstance()
    numbered.ShallowCopy(grid)
    add_array(numbered.GetCellData(), "Number", numbers)
    if ghosts:
        add_array(
            numbered.GetCellData(),
            "vtkGhostType",
            ((numbers < first) | (numbers >= end)).astype(np.uint8),
        )
    threshold = vtkThreshold()
    threshold.SetInputData(numbered)
    threshold.SetInputArrayToProcess(0, 0, 0, 1, "Number")
    threshold.SetLowerThreshold(first - ghosts)
    threshold.SetUpperThreshold(end - 1 + ghosts if place >= 0 else -1)
    threshold.Update()
    return threshold.GetOutput()


class PieceSeries(MemorySeries):
    def RequestInformation(self, request, inputs, outputs):
        outputs.GetInformationObject(0).Set(vtkAlgorithm.CAN_HANDLE_PIECE_REQUEST(), 1)
        return super().RequestInformation(request, inputs, outputs)


def update(algorithm, time):
    algorithm.UpdateTimeStep(time, RANK, RANKS, 0)
