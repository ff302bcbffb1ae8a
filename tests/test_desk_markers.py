"""Several markers at one desk, each in a browser of their own."""

import random
import statistics
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from helpers import assert_one_line_error, chrome, grader, part_one, texts, write, zip_of
from open_desk import go_to, leading_on, open_desk, press, preview, type_keys
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from small_class import ADA, BEN, CY, EVE, FIRST, NAMES, SECOND, THIRD, roster

MARKERS = ["Marker One", "Marker Twö", "Marker Three"]
REMARKS = {"1": ("style", 1), "2": ("style", 0.5), "3": ("comments", 2)}
TEAMS = {f"a2_{300002000 + 2 * n}_{300002001 + 2 * n}": n for n in range(30)}


def keys_for(team):
    draw = random.Random(team)
    return [key for key in REMARKS if draw.random() < 0.5]


def marks_for(team):
    marks = {"style": 5, "comments": 2}
    for topic, cost in map(REMARKS.get, keys_for(team)):
        marks[topic] -= cost
    return marks


def class_of_30(small):
    """They all hand in the same files, so that only one is graded."""
    files = part_one("python")
    download = {
        f"{n + 10}-900 - Made Up - Feb 20, 2019 900 AM/{team}.zip": zip_of(files, team) for team, n in TEAMS.items()
    }
    rows = [f"{number},Made Up," for team in TEAMS for number in team.split("_")[1:]]
    write(small.folder, {"d.zip": zip_of(download), "r.csv": "\n".join(["OrgDefinedId,Name,A2 Points Grade", *rows])})
    small.with_topics_by_hand().grade(paths=["d.zip"], roster=["r.csv"], cases="cases")


def sign_in(browser, link, name):
    go_to(browser, link)
    browser.find_element(By.CSS_SELECTOR, "#sign-in [name=by]").click()
    press(browser, name, Keys.ENTER)


def mark_teams(browser, count):
    """Marks the marker's next teams by keyboard, with a double click now and then. Returns their names."""
    teams = []
    for turn in range(count):
        teams.append(preview_next_team(browser))
        if turn % 3 == 1:
            save = browser.find_element(By.ID, "save")
            leading_on(browser, ActionChains(browser, duration=0).double_click(save).perform)
        else:
            press(browser, Keys.ENTER)
        assert texts(browser, "#saved") and texts(browser, "h1") == teams[-1:]
    return teams


def preview_next_team(browser):
    press(browser, "u")
    [team] = texts(browser, "h1")
    press(browser, *keys_for(team), Keys.ENTER)
    return team


def save_with_no_desk(browser):
    press(browser, Keys.ENTER)
    assert "does not answer" in texts(browser, ".refusal")[0]


def test_three_markers_mark_a_class_at_the_same_time_through_a_restart(small):
    class_of_30(small)
    with ExitStack() as stack:
        browsers = [stack.enter_context(chrome()) for _ in MARKERS]
        desk = stack.enter_context(open_desk(small.out))
        go_to(browsers[0], desk.link)
        browsers[0].find_element(By.CSS_SELECTOR, "#share summary").click()
        preview(browsers[0], browsers[0].find_element(By.ID, "share-evenly"), markers=", ".join(MARKERS))
        for browser, name in zip(browsers, ["Marker One", "marker two", "Marker Three"], strict=True):
            sign_in(browser, desk.link, name)

        together = stack.enter_context(ThreadPoolExecutor(3)).map
        before = list(together(mark_teams, browsers, [3] * 3))
        during = list(together(preview_next_team, browsers))
        desk.process.kill()
        desk.process.wait()
        list(together(save_with_no_desk, browsers))
        stack.enter_context(open_desk(small.out))
        list(together(press, browsers, [Keys.ENTER] * 3))
        after = list(together(mark_teams, browsers, [6] * 3))
        teams_of = {name: [*before[n], during[n], *after[n]] for n, name in enumerate(MARKERS)}

        press(browsers[0], "c")
        table = [row.split() for row in texts(browsers[0], "#markers tbody tr")]

    assert sorted(team for teams in teams_of.values() for team in teams) == list(TEAMS)
    ruled = [(each["team"], each["case"], each["mark"], each["by"]) for each in small.rulings()]
    expected = []
    for row, (name, teams) in zip(table, teams_of.items(), strict=True):
        expected += [(team, *mark, name) for team in teams for mark in marks_for(team).items()]
        means = [f"{statistics.mean(marks_for(team)[topic] for team in teams):g}" for topic in ("style", "comments")]
        assert " ".join(row) == f"{name} 10 of 10 {means[0]} over 10 {means[1]} over 10"
    assert sorted(ruled) == sorted(expected)
    assert small.grades() == {n: 45 + sum(marks_for(team).values()) for team in TEAMS for n in team.split("_")[1:]}


def test_marking_again_replaces_only_the_topic_that_changed(small, browser):
    with open_desk(small.with_topics_by_hand().out) as desk:
        work = small.teams()[FIRST]["digest"][:8]
        form = {"team": FIRST, "work": work, "style mark": "4", "style remark Public field": "on", "comments mark": "2"}
        assert desk.confirmed("by-hand", by="Marker Two", **form)[0] == 303
        report = small.report(FIRST)
        assert "Style gets 4 out of 5" in report and "Public field (−1)" in report and "Comments, marked" not in report
        assert "Style gets 5, though its remarks give 4." in desk.post("by-hand", **form | {"style mark": "5"})[1]
        assert "Style is out of 5." in desk.post("by-hand", **form | {"style mark": "6"})[1]
        assert "Another upload now counts" in desk.post("by-hand", **form | {"work": "other"})[1]

        sign_in(browser, desk.link, "Marker One")
        press(browser, "j")
        assert texts(browser, "legend") == ["Style marked by Marker Two", "Comments marked by Marker Two"]
        type_keys(browser, "m", "12", Keys.ESCAPE)  # as if these were still the keys of remarks
        press(browser, "2", Keys.ENTER)
        assert texts(browser, "#changes tbody tr")[0] == f"Ada Sample ({ADA}) 51 50.5"
        press(browser, Keys.ENTER)
    marks = {each["case"]: (each["mark"], each["by"], each.get("remarks")) for each in small.rulings()}
    remarks = {"Public field": 1, "Long method": 0.5}
    assert marks == {"style": (3.5, "Marker One", remarks), "comments": (2, "Marker Two", None)}


def test_a_regrade_takes_the_place_of_the_earlier_mark_whichever_form_gave_it(small):
    def rule(about, ask, value="", whom=f"team {FIRST}"):
        assert desk.confirmed("any-ruling", whom=whom, about=about, ask=ask, value=value, reason="Again")[0] == 303
        return small.grades()[ADA], small.grades()[BEN]

    with open_desk(small.with_topics_by_hand().out) as desk:
        form = {"team": FIRST, "work": small.teams()[FIRST]["digest"][:8], "style mark": "4", "comments mark": "2"}
        desk.confirmed("by-hand", **form)
        assert rule("topic style", "mark", "3") == (50, 50)
        assert rule("case style", "forgive") == (52, 52)
        desk.confirmed("by-hand", **form)
        assert small.grades()[ADA] == 51 and len(small.rulings()) == 2
        assert [rule("", "mark", mark) for mark in ("20", "30")] == [(20, 20), (30, 30)]
        assert [rule("", "mark", mark, f"student {BEN}") for mark in ("5", "6")] == [(30, 5), (30, 6)]


def test_marking_by_hand_settles_two_marks_that_conflict(small):
    small.with_topics_by_hand().rule(
        f"{{team: {FIRST}, case: style, mark: 1, reason: One}}",
        f"{{team: {FIRST}, topic: style, mark: 2, reason: Two}}",
    )
    with open_desk(small.out) as desk:
        work = small.teams()[FIRST]["digest"][:8]
        desk.confirmed("by-hand", **{"team": FIRST, "work": work, "style mark": "4", "comments mark": "2"})
    assert small.grades()[ADA] == 51


@pytest.mark.parametrize("in_one_file", [True, False])
def test_teams_are_shared_by_section(small, in_one_file):
    def marker_of_each():
        return [
            desk.request(f"reports/{team}.html")[1].partition("This is for ")[2][:3] for team in (FIRST, SECOND, THIRD)
        ]

    if in_one_file:
        lines = [f"{key},{NAMES[key]},{'B' if key == EVE else 'A'}," for key in NAMES]
        write(small.folder, {"r.csv": "\n".join(["OrgDefinedId,Name,Lab Section,A2 Points Grade", *lines])})
    else:
        write(small.folder, {"A.csv": roster(*list(NAMES)[:4]), "B.csv": roster(*list(NAMES)[4:])})
        small.grade(roster=["A.csv", "B.csv"])
    with open_desk(small.out) as desk:
        assert "Say who marks this section" in desk.post("share-by-section", **{"section A": "One"})[1]
        desk.post("share-by-section", **{"section A": "One", "section B": "Two"})
        assert marker_of_each() == ["One", "One", "Two"]
        desk.post("share-evenly", markers="two, Six")  # the third has been read, and stays with its marker
        assert marker_of_each() == ["Six", "Two", "Two"]


def test_a_remark_must_fit_its_topic(small):
    rubric = (small.with_topics_by_hand().folder / "cases/rubric.yaml").read_text()
    for old, new, words in (
        ("  style: {P", "  stile: {P", "Did you mean 'style'"),
        ("header: 2", "header: 3", "out of 2"),
    ):
        write(small.folder, {"cases/rubric.yaml": rubric.replace(old, new)})
        assert_one_line_error(grader("grade", "--out", small.out), "rubric.yaml:", words)


def test_a_note_stands_in_for_a_reason_and_no_student_reads_it_or_the_author(small):
    small.rule(
        f"{{team: {SECOND}, finding: copy, forgive: true, note: Private words, by: Marker One}}",
        f"{{team: {SECOND}, deduct_marks: 2, reason: Public words, note: More private words}}",
    )
    assert small.grades()[CY] == 43 and "(Private words), by Marker One" in small.page()
    report = small.report(SECOND)
    assert "lowered by 2: Public words" in report and "rivate words" not in report and "Marker One" not in report


def test_a_note_keeps_its_apostrophes(small):
    small.rule(f"""{{team: {SECOND}, note: "Cy's laptop didn't start"}}""")
    assert "note Cy's laptop didn't start" in small.page()
