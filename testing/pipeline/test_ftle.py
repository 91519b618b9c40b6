import numpy as np
import pytest
from flow_cases import times_of
from memory_series import MemorySeries, with_velocity
from paraview import simple
from tracing import source_of
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonDataModel import vtkImageData


def field_of(image, name="FTLE"):
    return vtk_to_numpy(image.GetPointData().GetArray(name)).reshape(image.GetDimensions()[::-1])


def image_at(ftle, time):
    ftle.UpdatePipeline(time)
    return ftle.GetClientSideObject().GetOutputDataObject(0)


def double_gyre(z, time):
    """Shadden, Lekien and Marsden (2005), at the complex points `z`."""
    a = 0.25 * np.sin(0.2 * np.pi * time)
    f, slope = a * z.real**2 + (1 - 2 * a) * z.real, 2 * a * z.real + 1 - 2 * a
    return (
        0.1
        * np.pi
        * (
            -np.sin(np.pi * f) * np.cos(np.pi * z.imag)
            + 1j * np.cos(np.pi * f) * np.sin(np.pi * z.imag) * slope
        )
    )


def lattice(across):
    return np.linspace(0, 2, 2 * across + 1) + 1j * np.linspace(0, 1, across + 1)[:, None]


def exact_gyre_ftle(across, duration):
    z, h = lattice(across), duration / 100
    for t in np.arange(100) * h:
        a = double_gyre(z, t)
        b = double_gyre(z + a * h / 2, t + h / 2)
        c = double_gyre(z + b * h / 2, t + h / 2)
        z = z + (a + 2 * b + 2 * c + double_gyre(z + c * h, t + h)) * h / 6
    by_y, by_x = np.gradient(z, 1 / across)
    return np.log((abs(by_x - 1j * by_y) + abs(by_x + 1j * by_y)) / 2) / abs(duration)


@pytest.mark.parametrize("duration", [15, -15])
def test_the_double_gyre_has_its_known_ridges(duration):
    mesh, times = vtkImageData(), np.arange(80) / 8
    mesh.SetDimensions(257, 129, 1)
    mesh.SetSpacing(1 / 128, 1 / 128, 1)
    flows = [double_gyre(lattice(128), time).reshape(-1, 1).view(float) for time in times]
    series = MemorySeries(times, [with_velocity(mesh, flow) for flow in flows])
    ftle = simple.KineflowFTLE(
        Input=source_of(series.steps[0]),
        IntegrationTime=duration,
        Dimensions=[161, 81, 1],
        Period=10,
    )
    algorithm = ftle.GetClientSideObject()
    algorithm.SetInputConnection(series.GetOutputPort())
    algorithm.UpdateTimeStep(0)
    field, exact = field_of(algorithm.GetOutputDataObject(0))[0], exact_gyre_ftle(80, duration)
    assert np.percentile(abs(field - exact), 95) < 0.005
    ridge, exact_ridge = field > 0.25, exact > 0.25
    assert (ridge & exact_ridge).sum() > 0.9 * (ridge | exact_ridge).sum() > 200
    # The main ridge leaves the wall between the gyres: the lower one forward, the upper backward.
    assert abs(np.argmax(field[2 if duration > 0 else -3, 40:120]) - 40) < 12


def spiral(**properties):
    flow = simple.KineflowSyntheticFlow(Case="Spiral", Resolution=4, Duration=8, NumberOfSteps=9)
    return simple.KineflowFTLE(Input=flow, **properties)


def test_the_field_is_for_the_requested_time_and_shortens_at_the_end_of_the_data(messages):
    ftle = spiral(IntegrationTime=-3, Dimensions=[5, 6, 7], Bounds=[-0.2, 0.2] * 3)
    assert times_of(ftle) == [3, 4, 5, 6, 7, 8]
    image = image_at(ftle, 4.5)
    assert image.GetBounds() == pytest.approx([-0.2, 0.2] * 3) and image.GetDimensions() == (
        5,
        6,
        7,
    )
    np.testing.assert_allclose(field_of(image), 0.1, atol=1e-4)
    assert messages() == ""
    image = image_at(ftle, 2)
    np.testing.assert_allclose(field_of(image), 0.1, atol=1e-4)
    assert image.GetFieldData().GetArray("IntegrationTime").GetValue(0) == -2
    assert "only -2" in messages()
    assert np.isnan(field_of(image_at(ftle, 0))).all()


def test_points_outside_are_masked_and_hidden():
    image = image_at(spiral(Dimensions=[10, 3, 3], Bounds=[-0.9, 0.9, -0.1, 0.1, -0.1, 0.1]), 0)
    outside = abs(np.linspace(-0.9, 0.9, 10)) > 0.51
    np.testing.assert_array_equal(np.isnan(field_of(image)).all(axis=(0, 1)), outside)
    np.testing.assert_array_equal(field_of(image, "vtkValidPointMask"), ~np.isnan(field_of(image)))
    assert image.HasAnyBlankPoints()


def test_a_flat_mesh_gets_a_plane_by_default(data_file):
    ftle = simple.KineflowFTLE(Input=simple.OpenDataFile(data_file("cavity")), IntegrationTime=0.05)
    image = image_at(ftle, 1)
    assert image.GetDimensions()[2] == 1 and image.GetOrigin()[2] == pytest.approx(0.005)
    assert np.isfinite(field_of(image)).all()


@pytest.mark.parametrize(
    ("properties", "words"),
    [
        ({"Dimensions": [5000] * 3}, "must give from 2 to"),
        ({"Dimensions": [-1, 2, 2]}, "must not be negative"),
        ({"Bounds": [1, 0, 0, 1, 0, 1]}, "lowest and highest"),
        ({"IntegrationTime": float("inf")}, "finite"),
    ],
)
def test_bad_settings_name_their_cause(properties, words, messages):
    assert image_at(spiral(**properties), 0).GetNumberOfPoints() == 0
    assert words in messages()
