"""What the tests need from paraview.simple that has changed between versions."""

from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from paraview import servermanager, simple

MANAGER = servermanager.vtkSMProxyManager
VERSION = (MANAGER.GetVersionMajor(), MANAGER.GetVersionMinor())
TRANSLATION = "Translation" if VERSION >= (5, 13) else "Position"  # of a representation


def generate_ids(**properties: Any) -> Any:
    return (simple.PointAndCellIds if VERSION >= (5, 13) else simple.GenerateIds)(**properties)


def open_foam_with_whole_polyhedra(file: str) -> Any:
    """Older readers split them unless told not to, and newer ones cannot."""
    return open_case(file, **({} if VERSION >= (5, 13) else {"Decomposepolyhedra": 0}))


def create_texture(file: str) -> Any:
    """CreateTexture of 5.13 does not pass the file's name on."""
    texture = simple.CreateTexture(file)
    texture.FileName = file
    return texture


def plugins_loaded_at_start(root: Path) -> list[Path]:
    """Which files Debian's ParaView would load, were the folder the system's root."""
    if VERSION < (5, 13):
        folder = Path(servermanager.vtkPVPluginLoader().GetSearchPaths().split(":")[-1])
        return sorted(link.readlink() for link in (root / folder.relative_to("/")).iterdir())
    (settings,) = Path("/usr/lib").glob("*/paraview-*/paraview.conf")
    plugins = ElementTree.parse(root / settings.read_text().split()[-1].lstrip("/"))
    return [Path(entry.attrib["filename"]) for entry in plugins.iterfind("*[@auto_load='1']")]


def open_case(file: str, **properties: Any) -> Any:
    """The OpenFOAM reader of 6.1 gives point data only when asked."""
    reader = simple.OpenDataFile(file, **properties)
    if file.endswith(".foam"):
        reader.SMProxy.GetProperty("CreateCellToPoint").SetElement(0, 1)
        reader.UpdateVTKObjects()
    return reader
