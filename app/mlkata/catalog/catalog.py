"""The set of problems on offer. Files are read on first use, and a broken one fails alone."""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from pathlib import Path

from mlkata.catalog.defects import Defect, DefectError
from mlkata.catalog.loading import listed_files, load_problem, slug_of
from mlkata.catalog.problem import Problem

BUNDLED = "bundled"
BUNDLED_FOLDER = Path(str(files("mlkata.problems")))


class UnknownProblemError(LookupError):
    """No problem in the catalog has this slug."""

    def __init__(self, slug: str) -> None:
        super().__init__(f"There is no problem called {slug!r}.")


def is_problem_file(path: Path) -> bool:
    return path.suffix.lower() in {".yaml", ".yml"}


def problem_files(sources: Iterable[str | Path]) -> list[Path]:
    """The problem files in these folders, at any depth. A source may also be one file.

    A YAML file that a problem lists as its data is not one.
    """
    found = []
    for source in sources:
        root = BUNDLED_FOLDER if str(source) == BUNDLED else Path(source)
        if not root.exists():
            raise FileNotFoundError(f"There is no folder or file of problems at {root}.")
        if root.is_file():
            found.append(root)
        found += sorted(
            path
            for path in root.rglob("*.[yY]*")
            if is_problem_file(path)
            and not any(part.startswith(".") for part in path.relative_to(root).parts)
        )
    data = {file for path in found for file in listed_files(path)}
    return [path for path in found if path not in data]


def slug_clashes(paths: Iterable[Path]) -> list[Defect]:
    """A defect for each file of one source whose slug an earlier file has taken."""
    taken: dict[str, Path] = {}
    return [
        Defect((), f"{first} has the same slug; rename one", path=path)
        for path in paths
        if (first := taken.setdefault(slug_of(path), path)) != path
    ]


def by_track(problems: Iterable[Problem]) -> list[Problem]:
    """Track by track. The track with the lowest `order` comes first."""
    ordered = sorted(problems, key=lambda problem: (problem.order, problem.track, problem.slug))
    tracks = list(dict.fromkeys(problem.track for problem in ordered))
    return sorted(ordered, key=lambda problem: tracks.index(problem.track))


class Catalog:
    """Problems by slug. Where two sources share a slug, the later source wins."""

    def __init__(self, sources: Sequence[str | Path] = (BUNDLED,), *, reload: bool = False) -> None:
        self._sources = sources
        self._reload = reload
        self._loaded: dict[Path, tuple[list[int], Problem | DefectError]] = {}
        self._ordered: list[Problem] | None = None
        self._scan()

    def get(self, slug: str) -> Problem:
        """Raises UnknownProblemError, or DefectError when the file is broken."""
        if self._reload:
            self._scan()
        if slug not in self._paths:
            raise UnknownProblemError(slug)
        loaded = self._load(self._paths[slug])
        if isinstance(loaded, DefectError):
            raise DefectError(*loaded.defects)
        return loaded

    def problems(self) -> list[Problem]:
        """Every sound problem, track by track."""
        if self._ordered is None or self._reload:
            sound = [loaded for loaded in self._load_all() if isinstance(loaded, Problem)]
            self._ordered = by_track(sound)
        return self._ordered

    def slugs(self) -> list[str]:
        """Known without reading any file."""
        return list(self._paths)

    def defects(self) -> list[Defect]:
        broken = [loaded for loaded in self._load_all() if isinstance(loaded, DefectError)]
        return [defect for error in broken for defect in error.defects] + self._clashes

    def path(self, slug: str) -> Path:
        return self._paths[slug]

    def is_bundled(self, slug: str) -> bool:
        return slug in self._paths and self._paths[slug].is_relative_to(BUNDLED_FOLDER)

    def _scan(self) -> None:
        paths: dict[str, Path] = {}
        clashes = []
        for source in self._sources:
            own = problem_files([source])
            paths |= {slug_of(path): path for path in reversed(own)}
            clashes += slug_clashes(own)
        self._paths, self._clashes = paths, clashes

    def _load_all(self) -> list[Problem | DefectError]:
        if self._reload:
            self._scan()
        return [self._load(path) for path in self._paths.values()]

    def _load(self, path: Path) -> Problem | DefectError:
        watched = [path, *listed_files(path)] if self._reload else []
        changed = [file.stat().st_mtime_ns for file in watched if file.exists()]
        if path not in self._loaded or self._loaded[path][0] != changed:
            try:
                self._loaded[path] = changed, load_problem(path)
            except DefectError as error:
                self._loaded[path] = changed, error
        return self._loaded[path][1]
