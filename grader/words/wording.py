"""Puts a message into words, in either language.

After a colon, a value may ask for a form: `name` for a method or a list of them, `Name` to begin a sentence, `or` to
list alternatives, `translated` for text from the cases, or a noun to count, as in `{count:board}`.
"""

import gettext
import io
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING

from grader.errors import UserError
from grader.message import Message, say
from grader.model.assignment import CONSTRUCTOR, COPY, QUEUE, handout_name, in_this_terms_names
from grader.model.record import Flag, Outcome
from grader.resources import chosen_cases
from grader.text_file import read_text
from grader.words import of_cases, of_causes, of_files, of_reports
from grader.words.language import Lang

if TYPE_CHECKING:
    from babel.messages import Catalog

ENGLISH = of_cases.ENGLISH | of_causes.ENGLISH | of_files.ENGLISH | of_reports.ENGLISH
_NAMES = {
    CONSTRUCTOR: say("the-constructor"),
    COPY: say("the-copy-constructor"),
    QUEUE: say("the-class", name=QUEUE),
    "imports": say("loading"),
}
_FRENCH_DIGITS = str.maketrans({".": ",", ",": "\u00a0"})


@cache
def catalogue(lang: Lang) -> gettext.NullTranslations:
    """Our translations and the cases' own. They are compiled as they are read, so no built copy can go stale."""
    if lang == "en":
        return gettext.NullTranslations()
    from babel.messages import Catalog, mofile

    merged = Catalog(lang)
    for path in filter(Path.is_file, (Path(__file__).with_name(f"{lang}.po"), chosen_cases() / f"{lang}.po")):
        for entry in read_po(path):
            if not isinstance(entry.id, str):  # a noun and its plural
                merged.add(entry.id, entry.string)
            elif entry.id and entry.string:
                merged.delete(in_this_terms_names(entry.id))
                merged.add(in_this_terms_names(entry.id), in_this_terms_names(str(entry.string)))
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


@lru_cache(maxsize=4096)
def translated(english: str, lang: Lang) -> str:
    """Text with no translation shows as it was written."""
    return catalogue(lang).gettext(in_this_terms_names(english)) if english else ""


def worded(message: Message, lang: Lang = "en") -> str:
    return _Forms(lang).format(translated(ENGLISH[message.id], lang), **message.values)


class _Forms(Formatter):
    def __init__(self, lang: Lang) -> None:
        self.lang = lang

    def format_field(self, value: object, format_spec: str) -> str:
        items = list(map(str, value)) if isinstance(value, list) else [str(value)]
        if isinstance(value, Message):
            return worded(value, self.lang)
        if format_spec == "translated":
            return translated(items[0], self.lang)
        if format_spec == "name":
            return self._listed([method_name(item, self.lang) for item in items], "and")
        if format_spec == "Name":
            name = method_name(items[0], self.lang)
            return name[0].upper() + name[1:] if items[0] in _NAMES else name
        if isinstance(value, list):
            return self._listed(items, format_spec or "and")
        if isinstance(value, int) and format_spec in of_reports.PLURALS:
            noun = catalogue(self.lang).ngettext(format_spec, of_reports.PLURALS[format_spec], value)
            return f"{self._digits(value, ',')} {noun}"
        if isinstance(value, float):
            return self._digits(round(value, 2), "g")
        return self._digits(value, format_spec) if isinstance(value, int) else items[0]

    def _digits(self, number: float, form: str) -> str:
        text = format(number, form)
        return text.translate(_FRENCH_DIGITS) if self.lang == "fr" else text

    def _listed(self, items: list[str], conjunction: str) -> str:
        if len(items) < 2:
            return "".join(items)
        word = worded(say("or") if conjunction == "or" else say("and"), self.lang)
        return f"{', '.join(items[:-1])} {word} {items[-1]}"


def method_name(cause: str, lang: Lang = "en") -> str:
    return worded(_NAMES[cause], lang) if cause in _NAMES else handout_name(cause) or cause


def message_of(outcome: Outcome, lang: Lang = "en") -> str:
    if not outcome.says:
        return ""
    return "\n".join(dict.fromkeys(worded(message, lang) for message in outcome.says))


def code_of(outcome: Outcome, lang: Lang = "en") -> str:
    return outcome.code + worded(outcome.remark, lang) if outcome.remark else outcome.code


def open_flag(kind: str, message: Message) -> Flag:
    """A flag that says the same to the team as to the staff."""
    return Flag(kind=kind, text=worded(message), told=message)
