"""How the server is reached."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Site:
    public_url: str | None = None
    """The scheme and host that people see, when a proxy hides them."""
    token: str | None = None
    """Without the sandbox, every request must carry this."""
