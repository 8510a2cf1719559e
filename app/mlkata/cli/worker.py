"""`mlkata worker`."""

from contextlib import closing

import typer

from mlkata.cli.options import AllowedPackages, BrokerUrl, Level, LogLevel, Slots, SlowSlots, fail


def worker(
    broker_url: BrokerUrl,
    allow_package: AllowedPackages = None,
    slots: Slots = None,
    slow_slots: SlowSlots = None,
    log_level: Level = LogLevel.info,
) -> None:
    """Run code for the servers that share a broker. It needs no database and no problem files."""
    from mlkata.service.errors import ServiceError
    from mlkata.service.jobs.broker import Broker
    from mlkata.service.jobs.capacity import of_this_machine
    from mlkata.service.jobs.executor import SandboxExecutor
    from mlkata.service.jobs.worker import Worker
    from mlkata.web.logs import log_to_stderr
    from mlkata_sandbox.api import SandboxError, open_sandbox

    log_to_stderr(log_level)
    capacity = of_this_machine().with_slots(slots, slow_slots)
    try:
        with open_sandbox() as sandbox, closing(Broker(str(broker_url))) as broker:
            sandbox.prove()
            typer.echo(f"Sandbox: {sandbox.description}")
            typer.echo(f"Jobs: {capacity}")
            exit_code = Worker(
                broker, SandboxExecutor(sandbox, allow_package or ()), capacity
            ).run()
    except (SandboxError, ServiceError) as error:
        fail(error)
    raise typer.Exit(exit_code)
