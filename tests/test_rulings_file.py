"""The desk edits the rulings file around the TA's own lines, however they laid it out."""

import pytest

from grader.rulings.edit import edited, to_save
from grader.rulings.read import TEMPLATE, entries_of
from grader.yaml_file import YamlFile

pytestmark = pytest.mark.quick

NEW = {"team": "b", "mark": "2", "reason": 'It said: "#1", 100% \\ déjà\u2028vu', "work": "00123e45"}
BLOCK = """\
# Mine
format: 1
adjustments:
  # Monday
  - team: #300000001  # by mail
    mark: 1
    # ask the professor
    reason: >
      Two
      lines

  # Tuesday
  - {team: c, mark: 3, reason: r}
# The end"""


@pytest.mark.parametrize(
    "text",
    [
        TEMPLATE,
        BLOCK,
        "format: 1\n",
        "format: 1\nadjustments: []  # none\n",
        "format: 1\nadjustments: [{team: a, mark: 1, reason: é},\n  {team: c, mark: 3, reason: r},]\n",
        '{"format": 1, "adjustments": [{"team": "a", "mark": 1, "reason": "r"}]}',
        "adjustments:\n- team: a\n  mark: 1\n  reason: r\nformat: 1\n",
        "adjustments:\nformat: 1\n",
        "---\nformat: 1\nadjustments:\n    -\n      team: a\n      mark: 1\n      reason: r\n",
    ],
)
def test_adding_an_entry_and_undoing_it_leaves_the_rest_as_it_was(tmp_path, text):
    before = YamlFile(tmp_path / "a.yaml", text)
    added = edited(before, [NEW], [])
    last = entries_of(added)[-1]
    assert (last.reason, last.work, last.mark) == (NEW["reason"], "00123e45", 2)
    undone = edited(added, [], [len(entries_of(before))])
    assert entries_of(undone) == entries_of(before)
    assert all(line in undone.text for line in text.split("\n") if ",]" not in line)
    for index in range(len(entries_of(added))):
        assert len(entries_of(edited(added, [], [index]))) == len(entries_of(before))


@pytest.mark.parametrize("text", ["\u00a0\u00a0x = 1", "\tx = 1  # note: see #2", "Poor comment: see rule #2"])
def test_a_line_of_code_or_a_remark_is_read_back_as_it_was_given(tmp_path, text):
    mend = {"team": "b", "file": "a.py", "line": 1, "was": text, "mend": text, "reason": "r"}
    by_hand = {"team": "b", "case": "style", "mark": 1, "remarks": {text: 1}, "reason": "r"}
    first, second = entries_of(edited(YamlFile(tmp_path / "a.yaml", TEMPLATE), [mend, by_hand], []))
    assert (first.was, first.mend, second.remarks) == (text, text, {text: 1})


def test_removing_an_entry_keeps_the_comments_around_it(tmp_path):
    left = edited(YamlFile(tmp_path / "a.yaml", BLOCK), [], [0]).text
    assert all(words in left for words in ("# Mine", "# Monday", "# ask the", "# Tuesday", "team: c", "# The end"))


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "utf-8-sig"])
def test_a_file_from_windows_keeps_its_text_and_its_line_endings(tmp_path, encoding):
    path = tmp_path / "a.yaml"
    path.write_bytes("# déjà\r\nformat: 1\r\nadjustments:\r\n".encode(encoding))
    path.write_bytes(to_save(edited(YamlFile(path), [{"team": "b", "comment": "Hi"}], [])))
    assert path.read_bytes().decode() == "# déjà\r\nformat: 1\r\nadjustments:\r\n  - team: b\r\n    comment: Hi\r\n"
