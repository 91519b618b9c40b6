"""Uses the packages as their users do, away from the checkout and the build tree."""

import json
import os
import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import paraview_versions
import pytest
from tracing import helix_after

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ["KINEFLOW_BUILD"])
VERSION = "{}.{}".format(*paraview_versions.VERSION)


def output_of(*command, **variables):
    finished = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


def files_in(folder):
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())


def plugin_in(prefix, name):
    (path,) = prefix.glob(f"**/plugins/{name}/{name}.so")
    return path


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    return folder


@pytest.fixture(scope="module")
def prefix(packages, tmp_path_factory):
    folder = tmp_path_factory.mktemp("moved") / "with a space"
    folder.mkdir()
    (archive,) = packages.glob(f"kineflow-paraview{VERSION}-*.tar.gz")
    output_of("tar", "-xf", archive, "-C", folder, "--strip-components=1")
    return folder


def run_example(prefix, name, folder):
    source = prefix / "share/doc/Kineflow/docs/examples" / name
    output_of("cmake", "-G", "Ninja", "-S", source, "-B", folder, f"-DCMAKE_PREFIX_PATH={prefix}")
    output_of("cmake", "--build", folder)
    return np.loadtxt(output_of(folder / "trace").splitlines())


def test_cmake_installs_what_the_archive_holds(prefix, tmp_path):
    output_of("cmake", "--install", BUILD, "--prefix", tmp_path)
    assert files_in(tmp_path) == files_in(prefix)


def test_nothing_points_back_at_the_checkout_or_the_build(prefix):
    texts = [path.read_text() for path in prefix.rglob("*.cmake")]
    texts += [output_of("readelf", "-d", path) for path in prefix.rglob("*.so")]
    assert len(texts) > 5
    assert not any(f"{folder}/" in text for text in texts for folder in (ROOT, BUILD))


def test_the_plugin_loads_no_cuda_library(prefix):
    libraries = output_of("ldd", plugin_in(prefix, "Kineflow"))
    assert "libgomp" in libraries and "libcuda" not in libraries


@pytest.mark.parametrize("name", ["Kineflow", "KineflowGui"])
def test_the_plugins_need_no_newer_runtime_than_the_system_has(prefix, name):
    system = f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}"
    libraries = output_of("ldd", plugin_in(prefix, name), LD_LIBRARY_PATH=system)
    assert "libstdc++" in libraries and "not found" not in libraries


def test_the_c_example_builds_and_follows_the_swirl(prefix, tmp_path):
    expected = helix_after(np.array([[0.5, 0, 0], [0, 0.25, 0.5]]), 1)
    np.testing.assert_allclose(run_example(prefix, "c", tmp_path), expected, atol=2e-5)


def test_the_vtk_example_builds_without_the_gui_and_follows_the_helix(prefix, tmp_path):
    expected = helix_after(np.array([[0.25, 0, 0], [0, 0.125, 0.5]]), 1)
    np.testing.assert_allclose(run_example(prefix, "vtk", tmp_path), expected, atol=2e-5)
    libraries = output_of("ldd", tmp_path / "trace")
    assert "libvtkCommonCore" in libraries
    assert not any(word in libraries for word in ("Qt", "Remoting", "Rendering"))


def test_the_moved_plugin_traces_a_real_case_as_the_built_one_does(prefix, data_file):
    script = Path(__file__).with_name("trace_case.py")
    command = ("pvpython", script, data_file("cylinder_shedding_2d"))
    plugin = plugin_in(prefix, "Kineflow")
    moved = json.loads(output_of(*command, PV_PLUGIN_PATH=str(plugin.parent)))
    built = json.loads(output_of(*command))
    assert moved["plugin"] == str(plugin) != built["plugin"]
    assert moved["particles"] == built["particles"] != []


def test_the_deb_puts_both_plugins_where_paraview_looks(packages, tmp_path):
    if ";DEB" not in (BUILD / "CPackConfig.cmake").read_text() and not os.environ.get("CI"):
        pytest.skip("this ParaView is not from a Debian package")
    (package,) = packages.glob(f"kineflow-paraview{VERSION}_*.deb")
    depends = output_of("dpkg-deb", "--field", package, "Depends")
    assert f"paraview (>= {VERSION}~)" in depends and "libgomp1" in depends
    assert "cuda" not in depends
    for plugin in ("libqsvgicon.so", "libqsqlite.so"):  # the icons and the help need them
        owners = output_of("dpkg-query", "--search", plugin).splitlines()
        assert any(owner.split(":")[0] in depends.split(", ") for owner in owners), plugin
    output_of("dpkg-deb", "--extract", package, tmp_path)
    loaded = paraview_versions.plugins_loaded_at_start(tmp_path)
    assert [tmp_path / path.relative_to("/") for path in loaded] == [
        plugin_in(tmp_path / "opt", name) for name in ("Kineflow", "KineflowGui")
    ]
