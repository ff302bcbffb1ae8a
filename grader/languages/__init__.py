"""Reads a team's source, and builds it into something that the probe can load.

The probe is our small program that calls the team's methods. Each language is one package here, and `language.py`
lists what a language must provide. The other modules in this folder are shared by all languages.
"""

from grader.languages.java import Java
from grader.languages.language import Language
from grader.languages.python import Python
from grader.model.rubric import LanguageName

LANGUAGES: dict[LanguageName, Language] = {"java": Java(), "python": Python()}
