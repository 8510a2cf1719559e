"""The way in. Nothing Linux-only is imported unless the locked sandbox is asked for."""

import platform
import sys

from mlkata_sandbox.base import Sandbox
from mlkata_sandbox.errors import NoGuardsError


def open_sandbox(*, local: bool = False) -> Sandbox:
    """Returns at once, so the warm parent starts while the caller does other work."""
    if local:
        from mlkata_sandbox.local import LocalSandbox

        return LocalSandbox()
    if sys.platform != "linux":
        raise NoGuardsError(f"its guards need Linux, and this is {platform.system()}.")
    from mlkata_sandbox.locked import LockedSandbox

    return LockedSandbox()
