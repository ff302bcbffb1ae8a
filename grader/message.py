"""What the grader has to say, as data. words/ puts it into English or French."""

from pydantic import BaseModel

from grader.text import printable, shorten

_LONGEST_VALUE = 1500


class Message(BaseModel, frozen=True):
    id: str
    values: dict[str, "MessageValue"] = {}


MessageValue = bool | int | float | str | list[str] | Message
Message.model_rebuild()


def say(id: str, **values: MessageValue) -> Message:
    """Values may hold a student's text, so they are cut to size and made safe to store and show."""
    return Message(id=id, values={name: _safe(value) for name, value in values.items()})


def verbatim(text: str) -> Message:
    """Text that is the same in every language."""
    return Message(id="text", values={"text": text})


def _safe(value: MessageValue) -> MessageValue:
    if isinstance(value, str):
        return shorten(printable(value), _LONGEST_VALUE)
    if isinstance(value, list):
        return [shorten(printable(each), _LONGEST_VALUE) for each in value]
    return value
