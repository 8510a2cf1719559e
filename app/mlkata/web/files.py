"""Files that come in a form, and the downloads and long replies that go out."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from mimetypes import guess_type

from fastapi import Request
from fastapi.responses import StreamingResponse
from pydantic_core import to_json
from starlette.datastructures import FormData, UploadFile
from starlette.requests import HTTPConnection

from mlkata.classroom.intake.files import NamedStream
from mlkata.classroom.intake.layout import Layout
from mlkata.limits import ARCHIVE_FILES
from mlkata.service.errors import InvalidError
from mlkata.service.identity.caller import Caller
from mlkata.service.learning.results import BatchState
from mlkata.service.teaching.batches import BatchOptions
from mlkata.web.dependencies import services_of


def uploads_in(form: FormData) -> list[NamedStream]:
    """The form's files, under any field. A file input that was left empty gives none."""
    files = [field for _, field in form.multi_items() if isinstance(field, UploadFile)]
    return [(file.filename, file.file) for file in files if file.filename]


def has_files(request: HTTPConnection) -> bool:
    return request.headers.get("content-type", "").lower().startswith("multipart/form-data")


async def batch_from_form(request: Request, caller: Caller, given: BatchOptions) -> BatchState:
    """The form's `problem` and `points` add to those given, and its other fields replace them.

    The page has a field `points-SLUG` beside each problem, which counts if that one is ticked.
    """
    async with request.form(max_files=ARCHIVE_FILES) as form:
        uploads = uploads_in(form)
        if not uploads:
            raise InvalidError("Attach a zip, or .py and .ipynb files, as the field `file`.")
        layout = str(form.get("layout", given.layout))
        if layout not in list(Layout):
            raise InvalidError(f"The layout is one of {', '.join(Layout)}.")
        slugs = [*given.slugs, *map(str, form.getlist("problem"))]
        typed = [f"{slug}={value}" for slug in slugs if (value := form.get(f"points-{slug}"))]
        file_name = uploads[0][0] if len(uploads) == 1 else f"{len(uploads):,} files"
        options = replace(
            given,
            name=str(form.get("name", "")).strip() or given.name or file_name,
            class_id=str(form.get("class", "")) or given.class_id,
            assignment_id=given.assignment_id or str(form.get("assignment", "")) or None,
            slugs=slugs,
            points=[*given.points, *map(str, form.getlist("points")), *typed],
            layout=Layout(layout),
        )
        return await services_of(request).batches.from_upload(caller, uploads, options)


def download(name: str, chunks: Iterable[str | bytes]) -> StreamingResponse:
    """The name is ours, never a user's, so it is safe in a header."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(chunks, headers=headers, media_type=guess_type(name)[0])


def streamed(
    head: Mapping[str, object], name: str, pages: Iterable[Sequence[str]]
) -> StreamingResponse:
    """JSON with the fields of `head`, then the list `name`, whose items are already JSON.

    The list is sent a page at a time, so that memory stays bounded.
    """

    def chunks() -> Iterator[bytes | str]:
        yield to_json({**head, name: []}).removesuffix(b"]}")
        separator = ""
        for page in filter(None, pages):
            yield separator + ",".join(page)
            separator = ","
        yield "]}"

    return StreamingResponse(chunks(), media_type="application/json")


def csv_address(data: bytes) -> str:
    """A link that holds the file itself, for what the server shows once and does not keep."""
    return f"data:text/csv;base64,{b64encode(data).decode()}"
