"""What the tests need from paraview.simple that has changed between versions."""

from typing import Any

from paraview import servermanager, simple

MANAGER = servermanager.vtkSMProxyManager
VERSION = (MANAGER.GetVersionMajor(), MANAGER.GetVersionMinor())


def generate_ids(**properties: Any) -> Any:
    return (simple.PointAndCellIds if VERSION >= (5, 13) else simple.GenerateIds)(**properties)


def open_foam_with_whole_polyhedra(file: str) -> Any:
    """Older readers split them unless told not to, and newer ones cannot."""
    return simple.OpenDataFile(file, **({} if VERSION >= (5, 13) else {"Decomposepolyhedra": 0}))
