"""Makes the work that is graded when a TA has mended lines of it. The upload itself stays as it came."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from grader.intake.upload import Upload
from grader.rulings.ruling import Ruling


class Mend(NamedTuple):
    file: str
    line: int
    text: str


def mends_in(rulings: Iterable[Ruling]) -> tuple[Mend, ...]:
    mends = []
    for ruling in rulings:
        if ruling.mend is not None and ruling.file and ruling.line:
            mends.append(Mend(ruling.file, ruling.line, ruling.mend))
    return tuple(sorted(mends))


@cache
def with_mends(upload: Upload, mends: tuple[Mend, ...]) -> Upload:
    """The same mends always give the very same object, since results are looked up by it."""
    if not mends or upload.submission is None:
        return upload
    folders = []
    for folder in upload.submission.folders:
        files = {name: _mended(text, folder.path_of(name), mends) for name, text in folder.files.items()}
        folders.append(replace(folder, files=files))
    return replace(upload, submission=replace(upload.submission, folders=folders))


def _mended(text: str, path: str, mends: tuple[Mend, ...]) -> str:
    lines = text.split("\n")
    for mend in mends:
        if mend.file == path:
            lines[mend.line - 1] = mend.text
    return "\n".join(lines)
