import json
import random
import re

import pytest
from helpers import ASSIGNMENT, REFERENCE, ROOT, grader, reference, results, visit, write
from selenium.webdriver.common.by import By

from grader.languages.starter import starter_source
from grader.lexer import tokens
from grader.mark.catalogue import as_submission, read_files
from grader.report.integrity import PairFacts
from grader.report.pair_page import pair_page
from grader.teams.similarity import ComparedWork, similar_pairs

pytestmark = pytest.mark.quick

SAMPLES = {
    path.name: read_files(path, ASSIGNMENT)
    for path in sorted([*(ROOT / "submissions").iterdir(), *(REFERENCE / "variants").iterdir()])
}
SAMPLES |= {language: reference(language) for language in ("java", "python")}
ORIGINALS = ["a2_300000101_300000102", "a2_300000107_300000108", "a2_300000109_300000110"]


def disguised(files, seed=0):
    """New names, comments, text and spacing, with the methods in another order."""
    kept = set(ASSIGNMENT.methods) | {"self"}
    copies = {}
    for name, text in files.items():
        suffix = name[name.rindex(".") :]
        if suffix == ".txt":
            continue
        for kind, word, start in reversed(list(tokens(text, suffix))):
            fresh = {
                "comment": "",
                "string": '"other"',
                "name": word if word in kept or word[0].isupper() else f"my_{word[::-1]}",
            }
            text = text[:start] + fresh.get(kind, word) + text[start + len(word) :]
        head, *methods = re.split(r"(?m)^(?=(?:    |\t)(?:public|private|def) )", text)
        last = methods[-1:]
        methods = random.Random(seed).sample(methods[:-1], max(0, len(methods) - 1))
        text = "".join([head, *methods, *last])
        copies[name] = (
            text.replace("{", "\n{ // my own work\n") if suffix == ".java" else text.replace("\n", "  # mine\n")
        )
    return copies


def works(teams):
    return [ComparedWork(name, as_submission(files, ASSIGNMENT)) for name, files in teams.items()]


def test_three_disguised_copies_rank_first():
    pairs = similar_pairs(works(SAMPLES | {f"copy of {name}": disguised(SAMPLES[name]) for name in ORIGINALS}), [])
    assert sorted((pair.first, pair.second) for pair in pairs[:3]) == [(name, f"copy of {name}") for name in ORIGINALS]
    assert pairs[2].score > 0.8 and all(pair.score < 0.6 for pair in pairs[3:])


def test_starter_code_and_what_the_class_shares_are_discounted():
    given = {"03/Given.java": SAMPLES["java"]["03/Solution.java"] + SAMPLES["java"]["03/LightsOut.java"]}

    def top_score(teams, starters):
        return max((pair.score for pair in similar_pairs(works(teams), starters)), default=0)

    two = {name: SAMPLES[name] | given for name in ("flat-array", "boxed-nulls")}
    assert top_score(two, [given]) < 0.4 < top_score(two, [])
    assert top_score({name: files | given for name, files in SAMPLES.items() if name != "java"}, []) < 0.4


@pytest.mark.parametrize(("students", "paired"), [("300000001", False), ("300000003", True)])
def test_a_teams_own_attempts_are_never_a_pair(students, paired):
    work = as_submission(SAMPLES["java"], ASSIGNMENT)
    both = [ComparedWork("a", work, frozenset(["300000001"])), ComparedWork("b", work, frozenset([students]))]
    assert bool(similar_pairs(both, [])) == paired


def test_an_earlier_term_is_compared_and_no_mark_changes(tmp_path, cases):
    write(tmp_path / "now/team", SAMPLES["python"])
    write(tmp_path / "2018/old", disguised(SAMPLES["python"]))
    grader("grade", "now", "--previous", "2018", "--out", "out", "--cases", cases, cwd=tmp_path)
    [pair] = json.loads((tmp_path / "out/results.json").read_text())["similar"]
    assert (pair["first"], pair["second"]) == ("team", "earlier: 2018/old")
    assert results(tmp_path / "out")["team"]["mark"] == 45
    assert (tmp_path / "out/similar/1.html").read_text().count("<mark") > 100


def test_a_starter_that_is_left_in_a_part_is_no_evidence():
    """Its methods are empty, as the course hands it out, and it is not one that the grader knows."""
    extra = SAMPLES["java"]["03/LightsOut.java"].replace("public class LightsOut", "class Given")
    starter = {name: text for name, text in starter_source(ASSIGNMENT, "java").items() if name.startswith("02/")}
    left = {name: re.sub("throw new .*", "", text) for name, text in starter.items()} | {"02/Given.java": extra}
    teams = {name: SAMPLES[name] for name in ("flat-array", "boxed-nulls")}
    with_it = {name: files | left for name, files in teams.items()}
    assert similar_pairs(works(with_it), []) == similar_pairs(works(teams), [])


def test_a_match_leads_to_its_counterpart_and_no_comment_is_marked(tmp_path, browser):
    first, second = works({"one": SAMPLES["java"], "two": disguised(SAMPLES["java"])})
    [pair] = similar_pairs([first, second], [])
    write(tmp_path, {"pair.html": pair_page(pair, first, second, PairFacts({}, 1, 2, ""), stands_alone=True)})
    visit(browser, tmp_path / "pair.html")
    marked = browser.execute_script("return [...document.querySelectorAll('mark')].map((each) => each.textContent)")
    assert len(marked) > 100 and not [line for line in marked if re.fullmatch(r"\d+\s*(/[/*].*|\*.*)?\s*", line)]
    browser.find_element(By.XPATH, "//section[1]//mark[contains(., 'switches % 2')]//a").click()
    target = browser.find_element(By.CSS_SELECTOR, ".side + .side :target")
    nearby = browser.execute_script(
        "const t = arguments[0]; return t.parentElement.textContent.split(t.textContent).pop()", target
    )
    assert "sehctiws" in target.text + nearby[:300]
