"""What is said of the files, of what they declare, and of the slips in them."""

import re

from claims.of_the_card import spellings_of
from claims.sentence import checks, plain, squeezed

_LINE_OF_A_SLIP = {
    "slip-static": r"\bstatic\b.*\b{name}\b",
    "slip-class-variable": r"^    {name}\s*[:=]|\.{name}\b",
    "slip-outlives-call": r"^{name}\s*[:=]|\bstatic\b.*\b{name}\b",
    "slip-list-as-default": r"=\s*(?:\[|list\()",
    "slip-parameter-set": r"(?<![.\w]){name}\s*=\s*(?:this\.)?{name}\b",
    "slip-set-to-itself": r"(\w+)\s*=\s*(?:this\.)?\1\b",
    "slip-increment-lost": r"([\w.]+)\s*=\s*\1(?:\+\+|--)",
    "slip-local-hides-field": r"[\w\]>]\s+{name}\s*=",
    "slip-arrays-compared": r"{operator}",
    "slip-rows-compared": r"Arrays\.equals",
    "slip-objects-compared": r"{operator}",
    "slip-boxed": r"{operator}",
    "slip-outer-copy": r"clone|copy|list\(|\[:\]",
    "slip-array-shared": r"=\s*{code}",
    "slip-repeated-row": r"\]\s*\*|\*\s*\[",
    "slip-not-called": r"\b{name}\b(?!\s*\()",
    "slip-not-called-python": r"\.{name}\b(?!\s*\()",
    "slip-no-self-parameter": r"def {name}\((?!self\b)",
    "slip-no-self": r"(?<![.\w]){name}\b",
    "slip-prints": r"\bprint",
    "slip-stray-semicolon": r"\b{keyword}\b.*\)\s*;",
    "slip-assigns-in-test": r"\b(?:if|while|for)\b.*{code}",
}
"""What the line that each is said of must look like."""
_SOURCE_MUST_HAVE = {
    "class-misnamed": r"\bclass {theirs}\b",
    "class-not-public": r"(?m)^\s*(?:final )?(?:class|interface) {name}\b",
    "class-in-package": r"\bpackage {package};",
    "lacks-interface": r"\bclass {name}\b(?![^{{]*\b{interface}\b)",
    "method-misnamed": r"\b{theirs}\s*\(",
    "equals-overloaded": r"\bequals\(\s*(?:final )?Solution\b",
    "queue-not-on-array-list": r"{holder}",
}


def _with_its_values(pattern, said):
    return pattern.format(**{name: re.escape(value) for name, value in said.message.values.items()})


def _submission(said):
    return said.team.team.counted.submission


def _files_in(folder, said):
    """By their names."""
    [files] = [each.files for each in _submission(said).folders if each.path == folder]
    return files


@checks(*_LINE_OF_A_SLIP)
def the_line_has_that_slip(said):
    line = said.line(said.place)
    assert re.search(_with_its_values(_LINE_OF_A_SLIP[said.id], said), line)
    assert said.message.values.get("code", "") in line


@checks(*_SOURCE_MUST_HAVE)
def the_source_declares_that(said):
    assert re.search(_with_its_values(_SOURCE_MUST_HAVE[said.id], said), said.source)


@checks("class-misnamed", "method-misnamed", "signature-differs")
def theirs_is_not_what_is_wanted(said):
    assert said["theirs"] != said["wanted"]


@checks("signature-differs")
def the_source_has_that_header(said):
    up_to_the_parameters = said["theirs"].partition("(")[0]
    with_plain_types = re.sub(r"<\w*>|java\.util\.", "", said.source)
    assert f"{squeezed(up_to_the_parameters)}(" in squeezed(with_plain_types)


@checks("uses-libraries")
def the_source_names_them(said):
    for library in said["libraries"]:
        assert library.rpartition(".")[2] in said.source


@checks("uses-a-banned-name")
def that_line_uses_it(said):
    [text] = {text for path, text in said.files.items() if path.endswith(said["file"])}
    assert said["source"] in text.split("\n")[said["line"] - 1]
    assert said["name"].rpartition(".")[2] in said["source"]


# What is not there.


@checks("is-not-written", "not-written")
def it_is_not_written(said):
    assert said["method"] in said.team.record.unwritten
    assert not any(example.hints for example in said.card.examples)


@checks("is-not-finished")
def some_method_of_the_class_is_not_written(said):
    members = said.team.assignment.owner_of(said["method"]).members
    assert any(member.key in said.team.record.unwritten for member in members)


@checks("is-missing")
def the_code_shown_does_not_declare_it(said):
    assert said["method"] == said.cause
    if said.also_says("class-missing", "files-missing", "constructor-absent"):
        return
    lines = [line for excerpt in said.card.code.excerpts for line in excerpt.lines]
    assert lines
    assert not any(f"{plain(said['method'])}(" in plain(line) for line in lines)


@checks("call-absent", "constructor-absent")
def no_case_could_call_it(said):
    assert said.outcome.verdict == "failed"
    assert said.outcome.replay is None
    part = said.example.marked.part
    for case in said.team.cases:
        if case.part == part and case.case.about == said["method"]:
            assert not case.outcome.passed or case.outcome.not_charged


@checks("class-missing")
def no_file_there_declares_it(said):
    for text in _files_in(said["folder"], said).values():
        assert not re.search(rf"\bclass {said['name']}\b", text)


@checks("files-missing")
def those_files_are_not_there(said):
    assert set(said["files"]).isdisjoint(_files_in(said["folder"], said))
    asked_for = [plain(owner.name) for owner in [*said.team.assignment.classes, *said.team.assignment.given]]
    assert all(plain(file.partition(".")[0]) in asked_for for file in said["files"])


@checks("no-such-folder")
def there_is_no_such_folder(said):
    assert not any(path.startswith(f"{said['folder']}/") for path in said.files)
    assert said.cause == f"part-{int(said['folder'])}"
    for text in said.files.values():
        assert not re.search(rf"(?:def|boolean) {plain(said['method'])}\(", plain(text))


@checks("method-not-there", "method-has-no-body")
def the_file_declares_it_or_not(said):
    text = plain(said.files[said["file"]])
    is_declared = any(re.search(rf"(?:def|boolean) {name}\(", text) for name in spellings_of(said["method"], said))
    assert is_declared == (said.id == "method-has-no-body")


# What does not compile.


@checks("does-not-compile")
def each_file_has_an_error_or_a_typo(said):
    for file in said["files"]:
        assert f"{file}:" in said.outcome.output
        assert _files_in(said["folder"], said)


@checks("compiler-says")
def the_compiler_said_that(said):
    outputs = [case.outcome.output for case in said.team.cases if case.case.topic == "compile"]
    first_line = said["error"].split("\n")[0]
    assert any(f":{said.place.line}: {first_line}" in output for output in outputs)


@checks("braces-unpaired")
def the_file_has_an_odd_brace(said):
    text = said.files[said.place.file]
    assert text.count("{") != text.count("}")
    assert said["line"] >= said.place.line


@checks("typos-mended")
def a_line_was_read_otherwise(said):
    assert said.team.record.code["compile"].mended_lines


@checks("class-does-not-compile", "call-broken")
def a_case_on_compiling_failed(said):
    assert any(not case.outcome.passed for case in said.team.cases if case.case.topic == "compile")


@checks("methods-set-aside", "rest-was-graded", "typos-mended")
def other_cases_were_run(said):
    assert any(case.outcome.verdict != "skipped" for case in said.team.cases if case.case.about)
    assert set(said.message.values.get("methods", [])) <= set(said.outcome.suspects)


# The handing in.


@checks("graded-from", "part-graded-from-the-top")
def that_folder_served_the_part(said):
    assert said.team.record.served_by[said["part"]] == said.message.values.get("folder", ".")


@checks("part-in-top-folder", "part-elsewhere")
def the_part_is_not_where_it_belongs(said):
    folder = said.message.values.get("folder", ".")
    assert _files_in(folder, said)
    assert folder != said["wanted"] == f"0{said['part']}"


@checks("no-top-folder")
def the_archive_has_none(said):
    assert _submission(said).zipped_as == ()


@checks("name-wrong", "name-has-placeholder")
def the_top_folder_has_that_name(said):
    assert said["name"] == _submission(said).zipped_as[-1]
    if said.id == "name-wrong":
        assert not re.fullmatch(rf"{said['prefix']}(?:_\d{{7,9}}){{1,2}}", said["name"])
    else:
        assert "0000" in said["name"] or "1234" in said["name"]


@checks("no-readme")
def there_is_none(said):
    assert _submission(said).readme is None


@checks("readme-misplaced")
def the_readme_is_there(said):
    assert said["path"] == _submission(said).readme_path != "README.txt"


@checks("readme-no-number")
def each_number_is_a_placeholder(said):
    for number in re.findall(r"\b\d{7,9}\b", _submission(said).readme):
        assert "0000" in number or "1234" in number


@checks("readme-no-names")
def the_placeholder_is_there(said):
    assert re.search(r"<(?:your names|vos noms)>", _submission(said).readme)
