import pytest

from mlkata.limits import MIB
from mlkata.service.jobs.capacity import fitting, memory_bytes


@pytest.mark.parametrize(
    ("cores", "gibibytes", "slots", "slow_slots"),
    [(1, 0.5, 1, 1), (2, 2, 2, 1), (2, 4, 4, 3), (2, 16, 4, 12), (16, 8, 10, 5), (16, 64, 32, 16)],
)
def test_the_jobs_fit_in_memory(cores, gibibytes, slots, slow_slots):
    capacity = fitting(cores, int(gibibytes * 1024 * MIB))
    assert (capacity.slots, capacity.slow_slots) == (slots, slow_slots)


@pytest.mark.parametrize(
    ("group", "files"),
    [
        ("0::/", {"memory.max": MIB}),
        (
            "0::/a.slice/b.service",
            {"a.slice/memory.max": MIB, "a.slice/b.service/memory.max": "max"},
        ),
        ("5:cpu:/\n4:memory:/docker/abc", {"memory/memory.limit_in_bytes": MIB}),
    ],
)
def test_the_limit_of_a_container_or_a_unit_counts_as_the_memory(tmp_path, group, files):
    files = {f"sys/fs/cgroup/{name}": limit for name, limit in files.items()}
    for name, content in {"proc/self/cgroup": group, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    assert memory_bytes(tmp_path) == MIB
