"""Which addresses belong to a platform. Only those may frame us, or be sent anything."""

import ipaddress
import re
from contextlib import suppress
from urllib.parse import parse_qsl, urlencode, urlsplit

from mlkata.lti.errors import LtiError
from mlkata.store.lti_platforms import Platform

# Strict enough that every parser finds the same host, and that an origin is safe in a header.
_ADDRESS = re.compile(
    r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::(\d{1,5}))?([/?][!-\[\]-~]{0,2000})?",
    re.IGNORECASE | re.ASCII,
)
_USUAL_PORTS = {"http": 80, "https": 443}
_LAST_PORT = 65535


def origin_of(address: str) -> str:
    """The scheme, host and port. It refuses all but HTTPS, and plain HTTP on this machine."""
    found = _ADDRESS.fullmatch(address)
    if not found or int(found[3] or 0) > _LAST_PORT:
        raise LtiError(f"{address[:200]!r} is not an address such as https://lms.example.org.")
    scheme, host = found[1].lower(), found[2].lower()
    if scheme == "http" and not _is_loopback(host):
        raise LtiError(f"{address[:200]} must use HTTPS. Plain HTTP is for loopback only.")
    port = int(found[3] or _USUAL_PORTS[scheme])
    return f"{scheme}://{host}" if port == _USUAL_PORTS[scheme] else f"{scheme}://{host}:{port}"


def origins_of(platform: Platform) -> set[str]:
    given = (platform.issuer, platform.auth_url, platform.token_url, platform.keys_url)
    return {origin_of(address) for address in (*given, *platform.sites)}


def require_own(platform: Platform, address: str) -> None:
    origin = origin_of(address)
    if origin not in origins_of(platform):
        raise LtiError(
            f"{origin} is not a registered address of {platform.name}, so nothing was sent to it. "
            f"If it should be one, an administrator can run `mlkata lti allow` with that address."
        )


def with_query(address: str, **added: str) -> str:
    """The address with more parameters. Any that it has already keep their values."""
    parts = urlsplit(address)
    present = dict(parse_qsl(parts.query))
    new = urlencode({name: value for name, value in added.items() if name not in present})
    return parts._replace(query="&".join(filter(None, (parts.query, new)))).geturl()


def below(address: str, name: str) -> str:
    """One step down the path. Moodle's addresses have a query, which must stay last."""
    parts = urlsplit(address)
    return parts._replace(path=f"{parts.path.rstrip('/')}/{name}").geturl()


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    return host == "localhost"
