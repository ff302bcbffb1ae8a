"""What students wrote when they uploaded. Brightspace puts it in an index.html beside their folders."""

from html.parser import HTMLParser
from pathlib import Path

from grader.errors import NoMark
from grader.intake.archive import DAMAGED, MOST_TEXT_BYTES, Member, file_member, list_archive, list_folder
from grader.intake.lms.brightspace import parse_attempt
from grader.intake.names import Parts
from grader.text import printable
from grader.text_file import decode

_END_A_LINE = ("br", "p", "div", "tr", "td", "li", "h1", "h2", "h3", "hr")


class _TextOfPage(HTMLParser):
    """Collects the lines of text that a browser would show."""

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
    """All the comments, as plain text. The page's layout is not documented, so no comment is tied to a team."""
    try:
        return _read(path)
    except (NoMark, *DAMAGED):  # the work is graded without them
        return ""


def _read(path: Path) -> str:
    if path.is_dir():
        members = list(list_folder(path))
    else:
        members = list_archive(file_member(path))
    pages = {(*folder, "index.html") for folder in _folders_with_attempts(members)}
    parser = _TextOfPage()
    for member in members:
        if member.path in pages and member.open:
            with member.open() as file:
                parser.feed(decode(file.read(MOST_TEXT_BYTES)))
    parser.close()
    lines = [" ".join(line.split()) for line in parser.lines if line.strip()]
    return printable("\n".join(lines))


def _folders_with_attempts(members: list[Member]) -> set[Parts]:
    """The attempts lie at the top of the download, or one folder down."""
    folders = set()
    for member in members:
        for depth in (0, 1):
            if _is_an_attempt(member.path[depth:]):
                folders.add(member.path[:depth])
    return folders


def _is_an_attempt(path: Parts) -> bool:
    if not path:
        return False
    return parse_attempt(path[0], is_folder=len(path) > 1) is not None
