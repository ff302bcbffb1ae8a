"""The catalogue of faults and right variants: edits to a reference, each with the topics that it must cost."""

import re
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, get_args

from pydantic import Field

from grader.errors import NoMark, UserError
from grader.intake.archive import Contents, list_folder, unpack
from grader.intake.layout import Submission, arrange
from grader.mark.marks import MarkedCase
from grader.model.rubric import Format, Topic
from grader.text import decode
from grader.yaml_file import Strict, YamlFile

_TopicName = Annotated[str, Field(pattern=rf"^([123]:)?({'|'.join(get_args(Topic))})$")]
Files = dict[str, str]


class Edit(Strict):
    """Changes the files that match `file`: replaces `find` or a `method`'s body with `put`, or writes `put` whole."""

    file: str
    find: str | None = None
    method: str | None = None
    put: str = ""
    copy_to: str | None = None
    remove: bool = False


class Variant(Strict):
    name: str
    base: str = "java"
    edits: list[Edit] = []
    zipped_as: str = "a2_300000001_300000002"
    must: list[_TopicName] = []
    may: list[_TopicName] = []
    cost: float | None = None
    most: float | None = None
    """With this, any topic may be lost, so long as the mark is no higher."""

    @property
    def is_right(self) -> bool:
        return not (self.must or self.may or self.most is not None)

    def complaints(self, cases: list[MarkedCase]) -> list[str]:
        lost = [each for each in cases if each.mark < each.out_of or each.outcome.verdict not in ("passed", "skipped")]
        missed = [topic for topic in self.must if not any(_covers(topic, each) for each in lost)]
        unfair = [each for each in lost if not any(_covers(topic, each) for topic in (*self.must, *self.may))]
        found = [f"missed: it lost nothing in {topic}" for topic in missed]
        if self.most is None:
            found += [f"unfair: {e.case.id} {e.outcome.verdict}: {e.outcome.message[:200]}" for e in unfair]
        elif (mark := sum(each.mark for each in cases)) > self.most:
            found.append(f"missed: it earned {mark:g}, more than {self.most:g}")
        cost = round(sum(each.out_of - each.mark for each in cases), 2)
        if self.cost is not None and cost != self.cost:
            found.append(f"it costs {cost:g}, not {self.cost:g}")
        return found


class _CatalogueFile(Strict):
    format: Format
    entries: list[Variant]


def _covers(topic: str, each: MarkedCase) -> bool:
    return topic in (each.case.topic, f"{each.part}:{each.case.topic}")


def read_files(folder: Path) -> Files:
    return {"/".join(path): decode(data) for path, data in unpack(list(list_folder(folder))).texts.items()}


def as_submission(files: Files, zipped_as: str = "a2_300000001_300000002") -> Submission:
    texts = {("upload.zip", zipped_as, *name.split("/")): text.encode() for name, text in files.items()}
    return arrange(Contents(texts, archives={("upload.zip",)}))


def read_catalogue(reference: Path) -> list[tuple[Variant, Submission]]:
    paths = sorted((reference / "catalogue").glob("*.yaml"))
    if not paths:
        raise UserError(f"There is no catalogue in {reference}. Run this in a checkout, or give --reference.")
    built = []
    for file in map(YamlFile, paths):
        for index, variant in enumerate(file.parse(_CatalogueFile).entries):
            try:
                files = read_files(reference / variant.base)
                for edit in variant.edits:
                    files = edited(files, edit)
                built.append((variant, as_submission(files, variant.zipped_as)))
            except (ValueError, NoMark) as error:
                file.fail(("entries", index), f"{variant.name}: {error}")
    return built


def edited(files: Files, edit: Edit) -> Files:
    """A `file` with no folder in it means that file in every part."""
    matches = [name for name in files if fnmatchcase(name, edit.file) or fnmatchcase(name, f"0?/{edit.file}")]
    if edit.copy_to is not None:
        result = files | {edit.copy_to + name.rpartition("/")[2]: files[name] for name in matches}
    elif edit.remove:
        result = {name: text for name, text in files.items() if name not in matches}
    elif edit.find:
        result = files | {name: files[name].replace(edit.find, edit.put) for name in matches}
    elif edit.method:
        result = files | {name: _with_body(name, files[name], edit.method, edit.put) for name in matches}
    else:
        result = files | dict.fromkeys(matches or [edit.file], edit.put)
    if result == files:
        raise ValueError(f"the edit to {edit.file} changes nothing ({edit.find or edit.method or ''})")
    return result


def _with_body(name: str, text: str, method: str, body: str) -> str:
    """Relies on the reference's tidy indentation."""
    start = re.escape(method if "(" in method else f"{method}(")
    if name.endswith(".java"):
        return re.sub(rf"(?ms)^(    \w[^\n]* {start}[^\n]*\{{\n).*?^(    \}})", lambda m: f"{m[1]}{body}\n{m[2]}", text)

    def indented(found: re.Match[str]) -> str:
        return found[1] + "".join(f"{found[2]}    {line}\n" for line in body.splitlines()) + "\n"

    return re.sub(rf"(?m)^(( *)def {start}.*\n)(?:\2 .*\n|\n)+", indented, text)
