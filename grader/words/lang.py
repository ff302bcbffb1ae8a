"""The languages that a student can read in."""

import locale
import os
from typing import Literal

Lang = Literal["en", "fr"]
LANGS: tuple[Lang, ...] = ("en", "fr")


def language_of_the_locale() -> Lang:
    """Asks the variables that gettext asks, in its order. Windows sets none of them."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return _language_of(value)
    name, _ = locale.getlocale()
    return _language_of(name or "")


def _language_of(locale_name: str) -> Lang:
    """A French one is named like fr_CA.UTF-8 or, on Windows, French_Canada."""
    return "fr" if locale_name.lower().startswith("fr") else "en"
