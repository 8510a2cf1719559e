"""What the problem page's form sends."""

from dataclasses import dataclass, field

from fastapi import HTTPException, Request

from mlkata.limits import UPLOAD_BYTES


@dataclass(frozen=True)
class Work:
    """Everything that the learner typed, and the button that they pressed."""

    fields: dict[str, str] = field(default_factory=dict)

    @property
    def action(self) -> str:
        """A verb, and for some verbs a colon and its subject, as in `check:likelihood`."""
        return self.fields.get("action", "submit")

    @property
    def code(self) -> str | None:
        return self.fields.get("code")

    @property
    def call(self) -> str:
        return self.fields.get("call", "")

    def answer(self, step_id: str) -> str:
        return self.fields.get(f"answer-{step_id}", "")


async def posted_work(request: Request) -> Work:
    # The body's size is already limited. A long field must be read, to be handed back.
    form = await request.form(max_files=0, max_part_size=UPLOAD_BYTES)
    # Browsers send every line break as CRLF, whatever was typed.
    work = Work({name: str(value).replace("\r\n", "\n") for name, value in form.items()})
    if work.code is None and work.action == "submit":
        raise HTTPException(400, "The form has no `code` field, so there is nothing to grade.")
    # Whatever goes wrong from here on, the error page finds the work and keeps it.
    request.state.work = work
    return work
