"""What students wrote when they uploaded. Brightspace puts it in an index.html beside their folders."""

from html.parser import HTMLParser
from pathlib import Path

from grader.errors import NoMark
from grader.intake.archive import DAMAGED, MOST_TEXT_BYTES, file_member, list_archive, list_folder
from grader.intake.lms.brightspace import parse_attempt
from grader.text import printable
from grader.text_file import decode

_END_A_LINE = ("br", "p", "div", "tr", "td", "li", "h1", "h2", "h3", "hr")


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines = [""]
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._hidden = tag in ("style", "title")
        if tag in _END_A_LINE:
            self.lines.append("")

    def handle_endtag(self, tag: str) -> None:
        self._hidden = False
        if tag in _END_A_LINE:
            self.lines.append("")

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.lines[-1] += data


def download_comments(path: Path) -> str:
    """As plain text. Its layout is not documented, so no comment is tied to a team."""
    try:
        return _read(path)
    except (NoMark, *DAMAGED):  # the work is graded without them
        return ""


def _read(path: Path) -> str:
    members = list(list_folder(path)) if path.is_dir() else list_archive(file_member(path))
    beside_attempts = {m.path[:depth] for m in members for depth in (0, 1) if _is_an_attempt(m.path[depth:])}
    parser = _Text()
    for member in members:
        if member.path[-1] == "index.html" and member.path[:-1] in beside_attempts and member.open:
            with member.open() as file:
                parser.feed(decode(file.read(MOST_TEXT_BYTES)))
    parser.close()
    return printable("\n".join(" ".join(line.split()) for line in parser.lines if line.strip()))


def _is_an_attempt(path: tuple[str, ...]) -> bool:
    return bool(path) and parse_attempt(path[0], is_folder=len(path) > 1) is not None
