"""`mlkata doctor`."""

import platform
import sys
from contextlib import ExitStack

import typer

from mlkata.cli.options import fail


def doctor() -> None:
    """Show which of the sandbox's guards hold on this machine."""
    from mlkata_sandbox.api import SandboxError, open_sandbox

    typer.echo(f"Python {platform.python_version()} on {platform.platform()} ({sys.executable})")
    with ExitStack() as stack:
        try:
            sandbox = stack.enter_context(open_sandbox())
            try:
                sandbox.prove()
            finally:
                for guard, holds in sandbox.guards.items():
                    mark = typer.style(
                        "holds" if holds else "FAILS", fg="green" if holds else "red"
                    )
                    typer.echo(f"  {mark}  {guard}")
        except SandboxError as error:
            fail(error)
        typer.echo(f"The sandbox is ready: {sandbox.description}.")
