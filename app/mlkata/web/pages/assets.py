"""Static files, compressed, under an address that holds their hash, so browsers keep them."""

import gzip
import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response

STATIC_FOLDER = Path(str(files("mlkata.static")))
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}
FOR_EVER = "public, max-age=31536000, immutable"

router = APIRouter()


@cache
def _contents() -> dict[str, bytes]:
    return {
        path.relative_to(STATIC_FOLDER).as_posix(): path.read_bytes()
        for path in sorted(STATIC_FOLDER.rglob("*"))
        if path.suffix in {*MEDIA_TYPES, ".br"}
    }


@cache
def _version() -> str:
    """One hash for all files, so that they can name each other by relative address."""
    return hashlib.sha256(b"".join(_contents().values())).hexdigest()[:12]


@cache
def _gzipped(name: str) -> bytes:
    return gzip.compress(_contents()[name])


def asset_url(name: str) -> str:
    """The address of a file in `static/`, which changes whenever any of them does."""
    return f"/static/{_version()}/{name}"


@router.get("/static/{version}/{name:path}")
async def static_file(request: Request, version: str, name: str) -> Response:
    media_type = MEDIA_TYPES.get(Path(name).suffix)
    if not media_type or name not in _contents():
        raise HTTPException(404, "There is no such file.")
    # During an upgrade a page may ask for another version, which must not be kept under its name.
    headers = {
        "Cache-Control": FOR_EVER if version == _version() else "no-cache",
        "Vary": "Accept-Encoding",
    }
    body = _contents()[name]
    accepted = request.headers.get("accept-encoding", "").replace(",", " ").split()
    if "br" in accepted and f"{name}.br" in _contents():
        body, headers["Content-Encoding"] = _contents()[f"{name}.br"], "br"
    elif "gzip" in accepted and not name.endswith(".woff2"):
        body, headers["Content-Encoding"] = _gzipped(name), "gzip"
    return Response(body, media_type=media_type, headers=headers)
