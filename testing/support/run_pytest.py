"""Runs pytest inside pvpython, where ParaView's modules and the plugin are."""

import sys

import pytest

sys.exit(int(pytest.main(["-q", "-p", "no:cacheprovider", *sys.argv[1:]])))
