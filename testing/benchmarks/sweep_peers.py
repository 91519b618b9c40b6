"""The peers' side of bench_sweep.py, under the names of Kineflow's jobs. It needs only VTK."""

from flow_cases import leaves
from memory_series import MemorySeries, make_cloud, make_grid
from sweep_inputs import sway, swirl
from sweep_work import Work
from vtkmodules.vtkCommonDataModel import vtkStaticCellLocator
from vtkmodules.vtkFiltersCore import vtkProbeFilter, vtkUnstructuredGridQuadricDecimation
from vtkmodules.vtkFiltersHybrid import vtkTemporalInterpolator
from vtkmodules.vtkFiltersSources import vtkPointSource
from vtkmodules.vtkIOLegacy import vtkUnstructuredGridReader, vtkUnstructuredGridWriter
from worker_tools import peer_tracer


def updating(algorithm, times, series=None, port=0):
    if series:
        algorithm.SetInputConnection(port, series.GetOutputPort())
    return Work(algorithm.UpdateTimeStep, times, algorithm, series)


def trace(case, _folder, setting):
    tracer = peer_tracer(setting, is_static=True)
    tracer.SetInputDataObject(1, make_cloud(case.seed_points()))
    tracer.SetInputArrayToProcess(0, 0, 0, 0, "U")
    tracer.SetComputeVorticity(bool(case.properties.get("ComputeVorticity")))
    return updating(tracer, case.frame_times, MemorySeries(*case.series(swirl)))


def emit(case, _folder, _setting):
    cloud, probe = vtkPointSource(), vtkProbeFilter()
    cloud.SetNumberOfPoints(case.seeds)
    cloud.SetRadius(case.spread)
    probe.SetInputConnection(cloud.GetOutputPort())
    probe.SetCellLocatorPrototype(vtkStaticCellLocator())
    return updating(probe, [0], MemorySeries(*case.series(swirl)), port=1)


def decimate(case, _folder, _setting):
    times, steps = case.series(swirl)
    for block in leaves(steps[0]):
        block.GetPointData().GetArray("p").SetName("scalars")
    decimator = vtkUnstructuredGridQuadricDecimation()
    decimator.SetTargetReduction(case.properties["TargetReduction"])
    return updating(decimator, [0], MemorySeries(times, steps))


def read_tetgen(case, folder, _setting):
    """VTK has no such reader, so it reads the same mesh from its own text format."""
    writer, reader = vtkUnstructuredGridWriter(), vtkUnstructuredGridReader()
    writer.SetInputData(make_grid(*next(case.meshes())))
    for each in (writer, reader):
        each.SetFileName(str(folder / "mesh.vtk"))
    writer.Write()
    return updating(reader, [0])


def interpolate(case, _folder, _setting):
    return updating(vtkTemporalInterpolator(), case.frame_times, MemorySeries(*case.series(sway)))


def write_model(case, folder, _setting):
    """VTKHDF, which keeps every value."""
    from vtkmodules.vtkIOHDF import vtkHDFWriter

    series, writer = MemorySeries(*case.series(sway)), vtkHDFWriter()
    writer.SetInputConnection(series.GetOutputPort())
    writer.SetFileName(str(folder / "model.vtkhdf"))
    return Work(lambda _: writer.Write(), [0], None, series, [folder / "model.vtkhdf"])


def read_model(case, folder, setting):
    from vtkmodules.vtkIOHDF import vtkHDFReader

    writing, reader = write_model(case, folder, setting), vtkHDFReader()
    writing.advance(0)
    reader.SetFileName(str(writing.files[0]))
    return updating(reader, case.times)
