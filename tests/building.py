"""Builds a reference from the starter, one method at a time, as a student would."""

from helpers import ASSIGNMENT, reference

from grader.languages import LANGUAGES
from grader.languages.starter import starter_source


def _function(files, folder, key, language):
    """The file that holds a method, and the slice of its lines."""
    own = {name.removeprefix(folder): text for name, text in files.items() if name.startswith(folder)}
    line = language.survey(own, ASSIGNMENT).lines[key]
    [piece] = [piece for piece in language.pieces(line.file, own[line.file]) if piece.holds(line)]
    return folder + line.file, slice(piece.first - 1, piece.last)


def built_up_to(language_name, written):
    """The reference, with the starter's text in place of each method whose key is not in `written`."""
    language = LANGUAGES[language_name]
    starter = starter_source(ASSIGNMENT, language_name)
    files = reference(language_name)
    for number, part in ASSIGNMENT.parts.items():
        folder = f"{part.folder}/"
        if part.adds and part.adds not in written:
            files = {name: text for name, text in files.items() if not name.startswith(folder)}
            files |= {name: text for name, text in starter.items() if name.startswith(folder)}
            continue
        for key, member in ASSIGNMENT.members.items():
            shares_the_constructor = member.is_copy_constructor and language_name == "python"
            if key in written or member.part > number or shares_the_constructor:
                continue
            starter_file, empty = _function(starter, folder, key, language)
            file, full = _function(files, folder, key, language)
            lines = files[file].split("\n")
            lines[full] = starter[starter_file].split("\n")[empty]
            files[file] = "\n".join(lines)
    return files
