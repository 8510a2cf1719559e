"""JSON with one long list, sent a page at a time so that memory stays bounded."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from fastapi.responses import StreamingResponse
from pydantic_core import to_json


def streamed(
    head: Mapping[str, object], name: str, pages: Iterable[Sequence[str]]
) -> StreamingResponse:
    """The fields of `head`, then the field `name`, whose items are already JSON."""

    def chunks() -> Iterator[bytes | str]:
        yield to_json({**head, name: []}).removesuffix(b"]}")
        separator = ""
        for page in filter(None, pages):
            yield separator + ",".join(page)
            separator = ","
        yield "]}"

    return StreamingResponse(chunks(), media_type="application/json")
