"""Puts a message into words, in English or French.

A sentence has placeholders for its message's values. It may also have one for any key of the assignment, which shows
as this term's name for that class or method.

After a colon, a value may ask for a form: `name` for a method or a list of them, `Name` to begin a sentence, `or` to
list alternatives, `translated` for text from the cases, or a noun to count, as in `{count:file}`.
"""

import gettext
import io
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING

from grader.errors import UserError
from grader.message import Message, say
from grader.model.assignment import EITHER, MAIN, Assignment
from grader.model.calls import IMPORTS
from grader.model.record import Flag, Outcome
from grader.text_file import read_text
from grader.words import of_cases, of_causes, of_files, of_reports, without_parts
from grader.words.lang import Lang

if TYPE_CHECKING:
    from babel.messages import Catalog

ENGLISH = of_cases.ENGLISH | of_causes.ENGLISH | of_files.ENGLISH | of_reports.ENGLISH
_FRENCH_DIGITS = str.maketrans({".": ",", ",": "\u00a0"})


class Wording(Formatter):
    """The words of one assignment, in one language. Get one from `wording`."""

    def __init__(self, assignment: Assignment | None, lang: Lang) -> None:
        self.lang = lang
        self._assignment = assignment
        self._sentences = dict(ENGLISH)
        self._plurals = dict(of_reports.PLURALS)
        self._names: dict[str, str] = {}
        folders = [Path(__file__).parent]
        if assignment:
            if not assignment.has_parts:
                self._sentences |= without_parts.ENGLISH
            self._sentences |= assignment.sentences
            self._plurals |= assignment.plurals
            self._names = assignment.names | {"main_class": assignment.main_class.name}
            folders += assignment.translation_folders
        self._translations = _translations(tuple(folders), lang)

    def of(self, message: Message) -> str:
        sentence = self.translated(self._sentences[message.id])
        return self.vformat(sentence, (), self._names | message.values)

    def translated(self, english: str) -> str:
        """Text with no translation shows as it was written."""
        if not english:
            return ""
        return self._translations.gettext(english)

    def what_was_seen(self, outcome: Outcome) -> str:
        sentences = [self.of(message) for message in outcome.says]
        return "\n".join(dict.fromkeys(sentences))

    def code_of(self, outcome: Outcome) -> str:
        if outcome.remark is None:
            return outcome.code
        return outcome.code + self.of(outcome.remark)

    def format_field(self, value: object, format_spec: str) -> str:
        """Formatter calls this for each placeholder."""
        if isinstance(value, Message):
            return self.of(value)
        if isinstance(value, list):
            return self._list(value, format_spec)
        if isinstance(value, float):
            return self._digits(round(value, 2), "g")
        if isinstance(value, int):
            return self._whole_number(value, format_spec)
        if format_spec == "translated":
            return self.translated(str(value))
        if format_spec in ("name", "Name"):
            return self._method(str(value), starts_a_sentence=format_spec == "Name")
        return str(value)

    def _list(self, items: list[str], format_spec: str) -> str:
        if format_spec == "name":
            items = [self._method(item, starts_a_sentence=False) for item in items]
        if len(items) < 2:
            return "".join(items)
        conjunction = self.of(say("or") if format_spec == "or" else say("and"))
        return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"

    def _whole_number(self, number: int, format_spec: str) -> str:
        if format_spec not in self._plurals:
            return self._digits(number, format_spec)
        noun = self._translations.ngettext(format_spec, self._plurals[format_spec], number)
        return f"{self._digits(number, ',')} {noun}"

    def _digits(self, number: float, format_spec: str) -> str:
        text = format(number, format_spec)
        if self.lang == "fr":
            return text.translate(_FRENCH_DIGITS)
        return text

    def _method(self, key: str, *, starts_a_sentence: bool) -> str:
        """A method's own name keeps its case, even at the start of a sentence."""
        if EITHER in key:
            first, *others = key.split(EITHER)
            names = [self._method(first, starts_a_sentence=starts_a_sentence)]
            names += [self._method(other, starts_a_sentence=False) for other in others]
            return self._list(names, "or")
        description = self._description_of(key)
        if description is None:
            if self._assignment and key in self._assignment.methods:
                return self._assignment.full_name_of(key)
            return self._names.get(key, key)
        text = self.of(description)
        if starts_a_sentence:
            return text[0].upper() + text[1:]
        return text

    def _description_of(self, key: str) -> Message | None:
        """For what has no name of its own."""
        if key == IMPORTS.method:
            return say("loading")
        if self._assignment is None or key not in self._assignment.members:
            return None
        member = self._assignment.members[key]
        if key == MAIN and self._assignment.is_for_python:
            return say("the-program")
        if not member.is_constructor:
            return None
        constructors = [each for each in self._assignment.members.values() if each.is_constructor]
        if not self._assignment.builders and len(constructors) > 1:
            return say("the-constructor-named", name=self._assignment.full_name_of(key))
        if key in self._names:
            return say("the-class", name=member.owner)
        if member.is_copy_constructor:
            return say("the-copy-constructor")
        return say("the-constructor")


@lru_cache(maxsize=16)
def wording(assignment: Assignment | None, lang: Lang = "en") -> Wording:
    return Wording(assignment, lang)


def worded(message: Message, lang: Lang = "en") -> str:
    """For a message that is the same whatever the assignment, such as one about a damaged archive."""
    return wording(None, lang).of(message)


def open_flag(kind: str, message: Message, assignment: Assignment | None = None) -> Flag:
    """A flag that says the same to the team as to the staff."""
    return Flag(kind=kind, text=wording(assignment).of(message), told=message)


@cache
def _translations(folders: tuple[Path, ...], lang: Lang) -> gettext.NullTranslations:
    """They are compiled as they are read, so that no built copy can go stale."""
    if lang == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile

    # The engine's own file says how plurals are chosen. Babel's rule for French differs from release to release.
    merged = read_po(folders[0] / f"{lang}.po")
    for folder in folders[1:]:
        path = folder / f"{lang}.po"
        if not path.is_file():
            continue
        for entry in read_po(path):
            if entry.id and entry.string:
                merged.delete(entry.id)
                merged.add(entry.id, entry.string)
    compiled = io.BytesIO()
    mofile.write_mo(compiled, merged)
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def read_po(path: Path) -> "Catalog":
    from babel.messages import pofile

    try:
        return pofile.read_po(io.StringIO(read_text(path)), abort_invalid=True)
    except pofile.PoFileError as error:
        problem = 'write each entry as msgid "the English", with msgstr "its translation" on the next line'
        raise UserError(f"{path}:{error.lineno + 1}: {problem}.") from error


def po_text(catalogue: "Catalog") -> str:
    """The entries, as a file that `read_po` reads back."""
    from babel.messages import pofile

    written = io.BytesIO()
    pofile.write_po(written, catalogue, width=120, omit_header=True)
    return written.getvalue().decode()
