"""How many jobs may run at once, which is what bounds the memory in use."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from mlkata.limits import MIB
from mlkata_sandbox.api import DEFAULT_MEMORY_MIB

USUAL_MIB = DEFAULT_MEMORY_MIB
SERVER_MIB = 512
USUAL_SLOW_SLOTS = 12


@dataclass(frozen=True, kw_only=True)
class Capacity:
    """The size of the scheduler's lanes and queues."""

    slots: int
    slow_slots: int
    memory_mib: int = 0
    """What all jobs may take together. Slots that an operator asks for are allowed theirs."""
    queue: int = 1024
    queue_per_learner: int = 128

    @property
    def spare_mib(self) -> int:
        """The memory that is not set aside for the slots."""
        return max(self.memory_mib - self.slots * USUAL_MIB, self.slow_slots * USUAL_MIB)

    def with_slots(self, slots: int | None, slow_slots: int | None) -> "Capacity":
        return replace(self, slots=slots or self.slots, slow_slots=slow_slots or self.slow_slots)

    def __str__(self) -> str:
        return f"{self.slots} at once, and {self.slow_slots} more in the slow lane"


WITH_WORKERS = Capacity(slots=8, slow_slots=256)
"""A job on another machine costs this one only a thread. Each worker keeps its own bounds."""


def of_this_machine() -> Capacity:
    if sys.platform != "linux":
        return Capacity(slots=4, slow_slots=1)
    return fitting(len(os.sched_getaffinity(0)), memory_bytes())


def fitting(cores: int, memory: int) -> Capacity:
    """Two slots for each core, since a job also waits for the disk, as far as memory allows."""
    memory_mib = memory // MIB - SERVER_MIB
    jobs = max(2, memory_mib // USUAL_MIB)
    slots = min(2 * cores, 2 * jobs // 3)
    slow_slots = min(jobs - slots, max(USUAL_SLOW_SLOTS, cores))
    return Capacity(slots=slots, slow_slots=slow_slots, memory_mib=memory_mib)


def memory_bytes(root: Path = Path("/")) -> int:
    """The machine's memory, or the lower limit of a container or a systemd unit."""
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controller, group = line.split(":", 2)
            name = "memory.limit_in_bytes" if controller else "memory.max"  # Version 1, or 2.
            for folder in Path("." + group, name).parents:
                with suppress(OSError, ValueError):
                    file = root / "sys/fs/cgroup" / controller / folder / name
                    limits.append(int(file.read_text()))
    return min(limits)
