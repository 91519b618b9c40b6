"""Applies the tracer as a script would, and reads its outputs as NumPy arrays."""

from types import SimpleNamespace

import numpy as np
from memory_series import make_cloud
from paraview import simple
from vtkmodules.util.numpy_support import vtk_to_numpy

LEFT_DOMAIN, SEED_OUTSIDE, REACHED_MAXIMUM_AGE = 1, 2, 3


def source_of(data):
    source = simple.TrivialProducer()
    source.GetClientSideObject().SetOutput(data)
    return source


def make_tracer(flow, seeds, **properties):
    return simple.KineflowParticleTracer(
        Input=flow, SeedSource=source_of(make_cloud(seeds)), **properties
    )


def table_of(output):
    data = output.GetPointData()
    arrays = [data.GetArray(i) for i in range(data.GetNumberOfArrays())]
    points = vtk_to_numpy(output.GetPoints().GetData()) if output.GetPoints() else np.empty((0, 3))
    return SimpleNamespace(
        points=points, count=len(points), **{a.GetName(): vtk_to_numpy(a) for a in arrays}
    )


def particles_at(tracer, time):
    """The living and the ended particles."""
    tracer.UpdatePipeline(time)
    algorithm = tracer.GetClientSideObject()
    return [table_of(algorithm.GetOutputDataObject(port)) for port in (0, 1)]


def helix_after(seeds, time):
    turned = (seeds[:, 0] + 1j * seeds[:, 1]) * np.exp(1j * time)
    return np.column_stack([turned.real, turned.imag, seeds[:, 2] + 0.1 * time])


def helix_velocity(points):
    return np.column_stack([-points[:, 1], points[:, 0], np.full(len(points), 0.1)])
