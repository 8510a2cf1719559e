"""the dashboard and gradebook of 1,000 students with 12 assignments of three problems."""

import os
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.harness import CATALOG, RIGHT, WRONG, baseline, report, seconds
from mlkata.code import Code
from mlkata.grading.grader import Grader
from mlkata.store import classes, progress, submissions
from mlkata.store.database import open_database
from mlkata.submission import Submission
from mlkata_sandbox.api import open_sandbox
from tests.servers import serve
from tests.service.teaching.samples import Course

STUDENTS, ASSIGNMENTS, PROBLEMS_EACH, MOST_FAILURES = 1000, 12, 3, 4
RUNS = 9


def add_work(folder: Path, class_id: str, slugs: list[str]) -> int:
    """Each student passes each problem after up to four failures. Two real verdicts serve all."""
    with open_sandbox() as sandbox:
        grader, problem = Grader(sandbox), CATALOG.get("log-loss")
        verdicts = {code: grader.grade(problem, Code.of(code), 0) for code in (WRONG, RIGHT)}
    random, count = Random(0), 0

    def add(connection, learner: str, codes: dict[str, list[str]]) -> None:
        for slug, own in codes.items():
            progress.save(connection, progress.ProgressSummary(learner, slug, attempts=len(own)))
            for code in own:
                new = Submission(learner=learner, problem=slug, code=Code.of(code))
                submissions.add(connection, new.graded(verdicts[code]))

    with closing(open_database(folder)) as database:
        for member in database.read(classes.members_of, class_id):
            codes = {slug: [WRONG] * random.randint(0, MOST_FAILURES) + [RIGHT] for slug in slugs}
            database.write(add, member.learner, codes)
            count += sum(map(len, codes.values()))
    return count


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    slugs = CATALOG.slugs()[: ASSIGNMENTS * PROBLEMS_EACH]
    with tempfile.TemporaryDirectory() as folder, serve(folder, "--rate-limit", 0) as server:
        course = Course(server, server.client(server.create_key()))
        course.enrol("Name,ID\n" + "".join(f"Student {n},{n}\n" for n in range(STUDENTS)))
        report("submissions", f"{add_work(Path(folder), course.id, slugs):,}")
        for week in range(ASSIGNMENTS):
            problems = dict.fromkeys(slugs[week::ASSIGNMENTS], 10)
            course.assign(title=f"Week {week}", problems=problems)
        assert {row[-1] for row in course.gradebook()[1:]} == {str(10.0 * len(slugs))}
        subprocess = baseline()
        for what, address in {
            "an assignment's dashboard, as a page": f"/teach/assignments/{course.assignment_id}",
            "the same, from the API": course.assignment,
            "the class's gradebook": f"{course.address}/gradebook",
        }.items():

            def fetch(address: str = address) -> None:
                course.instructor.get(address).raise_for_status()

            fetch()
            before = cpu_seconds(server.process.pid)
            taken = median(seconds(fetch) for _ in range(RUNS))
            cpu = (cpu_seconds(server.process.pid) - before) / RUNS
            report(what, f"{taken * 1000:.0f} ms", f"{taken / subprocess:.1f} subprocesses")
            report("  of the server's CPU time", f"{cpu * 1000:.0f} ms")
