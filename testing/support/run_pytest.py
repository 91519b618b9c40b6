"""Runs pytest inside pvpython, where ParaView's modules and the plugin are."""

import sys

import pytest

# pvpython prints through the VTK output window, which the tests replace.
sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
sys.exit(int(pytest.main(["-q", "-p", "no:cacheprovider", *sys.argv[1:]])))
