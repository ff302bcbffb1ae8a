"""Build: from source text to something a probe can load. Each language is one package."""

from grader.languages.java import Java
from grader.languages.language import Language
from grader.languages.python import Python
from grader.model.rubric import LanguageName

LANGUAGES: dict[LanguageName, Language] = {"java": Java(), "python": Python()}
