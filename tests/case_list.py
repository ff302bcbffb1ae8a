"""Writes docs/cases.md from the YAML: python tests/case_list.py"""

from helpers import ROOT, load_rubric

from grader.text import number

PAGE = ROOT / "docs/cases.md"


def page():
    rubric = load_rubric(slow=True)
    lines = [
        "# Every case",
        "",
        "Generated from `cases/` by `python tests/case_list.py`. Sources are places in the handout.",
        "[Rulings](rulings.md) says how its unclear points are read. Cases named `slow-` run only with `--slow`.",
    ]
    for part, weights in rubric.settings.parts.items():
        lines += ["", f"## Part {part}: {number(weights.total)} marks", ""]
        lines += ["| Case | What it asks | Topic | Marks | Source |", "|---|---|---|--:|---|"]
        for id, case in rubric.cases.items():
            if rubric.part_of[id] == part:
                lines.append(f"| `{id}` | {case.title} | {case.topic} | {number(rubric.worth[id])} | {case.source} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page())
