"""Faults of the sandbox itself. Whatever the code inside it does is an outcome, not an error."""

WAYS_ON = """There are two ways on:
  Docker, which is safe for other people's code. In the mlkata folder:
      docker build -t mlkata .
      docker run -p 127.0.0.1:8000:8000 -v mlkata-data:/data mlkata
  Or, for your own code only, with no sandbox:
      mlkata serve --local"""


class SandboxError(Exception):
    """Nothing can be run safely."""


class NoGuardsError(SandboxError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"The sandbox cannot run here: {reason}\n{WAYS_ON}")


class ChildLostError(SandboxError):
    """Something outside the sandbox ended a child, so its job can be tried again."""
