"""The file guard: a child may read the standard library and its allowed packages, and no more."""

import ctypes
import os
import struct
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

_libc = ctypes.CDLL(None, use_errno=True)

# These system calls have the same numbers on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION, _PATH_BENEATH = 1, 1
_READ_FILE, _READ_DIRECTORY = 1 << 2, 1 << 3
_FILE_RIGHTS_BY_ABI = {1: 13, 2: 14, 3: 15, 4: 15, 5: 16}
O_PATH = 0o10000000
"""The same on x86 and Arm. Some of conda's builds of Python leave it out of `os`."""
_SITE_FOLDERS = {"site-packages", "dist-packages"}


def _system_call(*arguments: int | bytes | None) -> int:
    widened = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = _libc.syscall(*widened)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def abi() -> int:
    """0 where the kernel has no Landlock."""
    try:
        return _system_call(_CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:
        return 0


def build_ruleset(version: int, packages: Iterable[str]) -> int:
    """A descriptor for `restrict`. Every right that this ABI knows is denied unless granted."""
    file_rights = (1 << _FILE_RIGHTS_BY_ABI[min(version, 5)]) - 1
    network_rights = 0b11 if version >= 4 else 0
    scopes = 0b11 if version >= 6 else 0
    handled = struct.pack("QQQ", file_rights, network_rights, scopes)
    ruleset = _system_call(_CREATE_RULESET, handled, len(handled), 0)
    for path, rights in _grants(packages):
        target = os.open(path, O_PATH)
        rule = struct.pack("=Qi", rights, target)
        _system_call(_ADD_RULE, ruleset, _PATH_BENEATH, rule, 0)
        os.close(target)
    return ruleset


def restrict(ruleset: int) -> None:
    _system_call(_RESTRICT_SELF, ruleset, 0)


def _grants(packages: Iterable[str]) -> Iterator[tuple[Path, int]]:
    # A grant cannot exclude a subfolder, and site-packages, which holds our problems, may sit
    # inside the standard library. So its entries are granted one by one.
    library = Path(sysconfig.get_path("stdlib"))
    yield library, _READ_DIRECTORY
    paths = [path for path in library.iterdir() if path.name not in _SITE_FOLDERS]
    paths += [Path(entry) for entry in sys.path if entry.endswith("lib-dynload")]
    for package in packages:
        for folder in map(Path, getattr(sys.modules[package], "__path__", ())):
            paths += [folder, folder.with_name(f"{folder.name}.libs")]
    for path in paths:
        if path.is_dir():
            yield path, _READ_FILE | _READ_DIRECTORY
        elif path.is_file():
            yield path, _READ_FILE
