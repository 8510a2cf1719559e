"""Helpers that tests in several folders share."""

import os
import shutil
from importlib import import_module
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parent.parent


def require_program(name, path=None):
    """The program's location. Without it a test skips, except under CI, which installs it."""
    found = shutil.which(name, path=path)
    if not found and os.environ.get("CI"):
        pytest.fail(f"{name} is not installed")
    return found or pytest.skip(f"{name} is not installed")


def require_package(name):
    """The imported package. Without it a test skips, except under CI, which installs it."""
    return import_module(name) if os.environ.get("CI") else pytest.importorskip(name)


def labelled(name):
    return yaml.load((ROOT / "tests" / "cases" / name).read_bytes(), yaml.CSafeLoader)
