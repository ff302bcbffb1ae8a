"""`grader review`: a real server, and a real browser."""

import json
import os
import random
import re
import signal
import threading
import time
from contextlib import suppress
from http.client import HTTPException

import psutil
import pytest
from helpers import assert_one_line_error, grader, texts, write, zip_of
from open_desk import field_in, form_in, go_to, leading_on, open_desk, preview, save_the_preview, submit
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from small_class import (
    ADA,
    BEN,
    CY,
    DEE,
    DOWNLOAD,
    EVE,
    FAY,
    FIRST,
    MARKS,
    NAMES,
    SECOND,
    SILENT,
    THIRD,
    roster,
    upload,
)

BONUS = {"team": FIRST, "add_marks": "1", "reason": "r"}
SPLIT_WORDS = """
    const split = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
    while (walker.nextNode()) {
      for (const word of walker.currentNode.data.matchAll(/\\b(?:[A-Za-z]{2,12}|\\d+)\\b/g)) {
        range.setStart(walker.currentNode, word.index);
        range.setEnd(walker.currentNode, word.index + word[0].length);
        if (range.getClientRects().length > 1) split.push(word[0]);
      }
    }
    return split"""


def test_a_ruling_on_older_work_is_given_again_or_removed_with_one_click(small, browser):
    small.rule(f"{{team: [{FIRST}, {SECOND}], mark: 20, reason: r}}")
    small.upload_again(FIRST, SILENT)
    with open_desk(small.out) as desk:
        go_to(browser, desk.link)
        assert len(submit(browser, form_in(browser, "has come in since", "holds for the new work"))) == 2
    assert small.grades() == MARKS | dict.fromkeys([ADA, BEN, CY, DEE], 20)


def test_a_publication_is_shown_first_and_can_be_undone(small, browser):
    def form_for(action):
        return browser.find_element(By.CSS_SELECTOR, f"form[action$='/{action}']")

    with open_desk(small.out) as desk:
        go_to(browser, desk.link)
        assert len(submit(browser, form_for("published"))) == 5 and small.grades("changes.csv") == {}
        submit(browser, form_for("undo-published"))
    assert not (small.out / "changes.csv").exists() and "was undone" in small.page()


def test_only_its_own_pages_on_this_machine_with_the_token_are_answered(small):
    with open_desk(small.out) as desk:
        [listening] = psutil.Process(desk.process.pid).net_connections()[:1]
        assert listening.laddr.ip == "127.0.0.1"
        assert desk.request("grades.csv")[0] == 200
        for path in ("/", "/index.html", "/wrong/index.html", "/%C3%A9/"):
            assert desk.request(path)[0] == 403
        for path in (".grader/memory.json", "../r.csv", "%2e%2e/r.csv", "adjustments.yaml"):
            assert desk.request(path)[0] == 404
        assert desk.request("index.html", Host=f"example.org:{listening.laddr.port}")[0] == 403
        for origin in ("http://example.org", "null", "http://127.0.0.1:1"):
            assert desk.save(BONUS, headers={"Origin": origin})[0] == 403
        assert small.grades() == MARKS
        assert_one_line_error(grader("grade", "--out", small.out), "stop `grader review`")
        desk.process.send_signal(signal.SIGINT)
        assert desk.process.wait(30) == 130


def test_an_edit_made_beside_the_desk_is_noticed_and_never_written_over(small):
    path = small.out / "adjustments.yaml"
    with open_desk(small.out) as desk:
        mine = path.read_text() + f"  # mine\n  - {{team: {THIRD}, mark: 7, reason: r}}\n"
        path.write_text(mine)
        WebDriverWait(small, 60, 0.1).until(lambda _: small.grades()[EVE] == 7)  # with no page loaded
        assert "edited beside the desk" in desk.request("index.html")[1]
        assert desk.save(BONUS)[0] == 303 and path.read_text().startswith(mine)
        saved = path.read_text()
        status, page = desk.save({"team": FIRST, "mark": "lots", "reason": "r"})
        assert status == 400 and "Type a number of marks" in page and path.read_text() == saved
        path.write_text(saved + "  - [")
        assert "not valid YAML" in desk.request("index.html")[1]
        assert desk.save(BONUS)[0] == 400 and path.read_text() == saved + "  - ["


def test_a_notice_waits_for_a_page_and_is_not_spent_on_a_preview(small):
    path = small.out / "adjustments.yaml"
    with open_desk(small.out) as desk:
        assert desk.uploads
        path.write_text(path.read_text() + f"  - {{team: {THIRD}, mark: 7, reason: r}}\n")
        assert desk.save(BONUS)[0] == 303
        assert "edited beside the desk" in desk.request("index.html", Cookie="marker=Marker%20One")[1]
        assert "edited beside the desk" not in desk.request("index.html", Cookie="marker=Marker%20One")[1]


def test_killing_the_desk_at_any_moment_loses_no_saved_ruling(small):
    draw, confirmed = random.Random(0), []
    for _ in range(int(os.environ.get("KILLS", 4))):
        with open_desk(small.out) as desk:
            threading.Timer(draw.uniform(0.1, 0.6), desk.process.kill).start()
            with suppress(OSError, HTTPException):
                while True:
                    reason = f"number {len(confirmed)} at {time.monotonic()}"
                    assert desk.save({"team": SECOND, "add_marks": "0.01", "reason": reason})[0] == 303
                    confirmed.append(reason)
        said, text = small.grade(), (small.out / "adjustments.yaml").read_text()
        assert all(reason in text for reason in confirmed) and "by hand" not in said
        assert small.grades()[CY] == pytest.approx(41.5 + 0.01 * text.count("add_marks: 0.01"))
    assert confirmed


def test_a_save_that_is_sent_again_is_made_once_even_after_a_restart(small):
    form = {"add": json.dumps([BONUS])}
    with open_desk(small.out) as desk:
        link, form["shown"] = desk.link, field_in(desk.post("offer", **form)[1], "shown")
        assert [desk.post("offer", **form)[0] for _ in range(2)] == [303, 303]
    with open_desk(small.out) as desk:
        assert desk.link == link and desk.post("offer", **form)[0] == 303
        assert small.rulings() == [{"team": FIRST, "add_marks": 1, "reason": "r", "by": "Marker One"}]
        _, page = desk.post("offer", add=json.dumps([BONUS | {"reason": "In other words"}]))
        assert "on top of an earlier ruling: add marks 1 (r), by Marker One" in page


def test_an_undo_that_is_sent_again_removes_nothing_more(small):
    small.rule(*[f"{{team: {FIRST}, note: twice}}"] * 2, f"{{team: {SECOND}, mark: 9, reason: r}}")
    with open_desk(small.out) as desk:
        page = desk.request("index.html")[1]
        form = {"remove": field_in(page[page.rindex("note twice") :], "remove")}
        assert [desk.confirmed("offer", **form)[0] for _ in range(2)] == [303, 303]
        for action, count, after in (("published", 0, 1), ("published", 1, 2), ("undo-published", 2, 1)):
            for _ in range(2):
                assert desk.confirmed(action, publications=count, publications_after=after)[0] == 303
    assert [entry["team"] for entry in small.rulings()] == [FIRST, SECOND]
    assert len(json.loads((small.out / ".grader/memory.json").read_text())["publications"]) == 1


def test_saves_on_other_teams_never_collide_and_one_on_the_same_team_is_shown_again(small):
    reasons = (FIRST, "One"), (SECOND, "Two"), (FIRST, "Three")
    forms = [{"add": json.dumps([BONUS | {"team": team, "reason": why}])} for team, why in reasons]
    with open_desk(small.out) as desk:
        for form in forms:
            form["shown"] = field_in(desk.post("offer", **form)[1], "shown")
        assert [desk.post("offer", **form)[0] for form in forms] == [303, 303, 200]
        assert small.grades() == MARKS | {ADA: 46, BEN: 46, CY: 42.5, DEE: 42.5}


def test_a_page_from_before_new_work_cannot_rule_on_it(small):
    with open_desk(small.out) as desk:
        uploads = desk.uploads
    small.upload_again(FIRST, SILENT)
    with open_desk(small.out) as desk:
        status, page = desk.save(BONUS, uploads=uploads)
    assert status == 400 and "New work has come in" in page and small.rulings() == []


def test_a_refusal_is_beside_its_field_and_nothing_typed_is_lost(small, browser):
    def form():
        return browser.find_element(By.ID, "any-ruling")

    def typed():
        return [form().find_element(By.NAME, name).get_attribute("value") for name in ("name", "value", "reason")]

    with open_desk(small.out) as desk:
        go_to(browser, desk.link)
        [case] = [text for text in texts(browser, "#any-ruling option") if "(overflow-message)" in text]
        for values, field, words in (
            (dict(name="Zed", value="2", reason="Agreed"), "name", "Nobody in the class is called “Zed”."),
            (dict(name="Fay"), "name", f"Fay Absent ({FAY}) has no work."),
            (dict(name="alone, EVE", value="lots"), "value", "“lots” will not do here."),
            (dict(value="200"), "value", "A mark is 110 at most."),
            (dict(about=case, value="9"), "value", "overflow-message is out of 1.5."),
            (dict(value="1", reason=" "), "reason", "Give a reason."),
        ):
            preview(browser, form(), **values)
            [refusal] = texts(browser, f"#any-ruling [name={field}] + .refusal")
            assert refusal.startswith(words) and "adjustments" not in refusal
        assert preview(browser, form(), reason="Agreed") == [f"Ève Alone ({EVE}) 43.5 44.5"]
        ActionChains(browser).send_keys(Keys.ESCAPE).perform()
        assert typed() == ["alone, EVE", "1", "Agreed"] and small.rulings() == []

        submit(browser, form_in(browser, "Fay Absent", "Excuse"))  # another form, which loads the page again
        assert typed() == ["alone, EVE", "1", "Agreed"]
        preview(browser, form())
        top = browser.execute_script("return document.getElementById('rulings').getBoundingClientRect().top")
        leading_on(browser, ActionChains(browser).double_click(browser.find_element(By.ID, "save")).perform)
        assert typed() == ["", "", ""] and texts(browser, "#saved") == ["Saved. The files to upload are up to date."]
        now = browser.execute_script("return [scrollY, document.getElementById('rulings').getBoundingClientRect().top]")
        assert now[0] > 500 and now[1] == pytest.approx(top, abs=2)
    assert small.grades() == MARKS | {EVE: 44.5} and len(small.rulings()) == 2


def test_one_partner_is_picked_on_the_teams_page(small, browser):
    with open_desk(small.out) as desk:
        go_to(browser, desk.link.replace("index", f"reports/{FIRST}"))
        browser.find_element(By.CSS_SELECTOR, "#rule summary").click()
        values = dict(whom=f"Only Ben Example ({BEN})", ask="Deduct marks", value="2,5", reason="Private")
        assert preview(browser, browser.find_element(By.ID, "any-ruling"), **values) == [f"Ben Example ({BEN}) 45 42.5"]
        save_the_preview(browser)
        assert any("Undo deduct marks 2.5 (Private), by Marker One" in text for text in texts(browser, "#rule button"))
    assert "Marker One" not in small.report(FIRST) and "Private" not in small.report(FIRST)


def test_names_with_any_letters_are_found_and_a_phone_splits_no_word(small, browser):
    names = {"Sample": "Đặng", "Ben": "Łukasz", "Cy": "Søren", "Another": "Lebœuf", "Absent": "Weiß"}
    write(small.folder, {"r.csv": re.sub(r"\w+", lambda word: names.get(word[0], word[0]), roster(*NAMES))})
    small.rule(f"{{team: {FIRST}, add_marks: 1, reason: A reason that is long enough to fill the whole of a phone}}")
    with open_desk(small.out) as desk:
        go_to(browser, desk.link, width=320)
        search = browser.find_element(By.ID, "search")
        for typed, name in zip(("Dang", "Lukasz", "Soren", "Leboeuf", "Weiss"), names.values(), strict=True):
            for query in (typed, name):
                search.clear()
                search.send_keys(query)
                [row] = texts(browser, "#team-table tbody tr")
                assert name in row
        search.send_keys(Keys.BACKSPACE * 9)
        assert browser.execute_script(SPLIT_WORDS) == []
        assert browser.execute_script("return document.documentElement.scrollWidth") <= 320


def test_a_student_whom_two_teams_name_is_offered_each_and_no_team_of_three(small, browser):
    small.grade()  # so that the copy knows where it now is
    thanks = {team: upload(team, in_the_readme=f"\nThanks to {FAY}.\n") for team in (FIRST, THIRD)}
    write(small.folder, {"d.zip": zip_of(DOWNLOAD | thanks[FIRST] | thanks[THIRD])})
    with open_desk(small.out) as desk:
        go_to(browser, desk.link)
        full = form_in(browser, "Fay Absent", f"Credit {FIRST}, which is full, to")
        assert full.find_element(By.NAME, "value").get_attribute("value") == f"{ADA}, {BEN}"
        preview(browser, full, value="Ada, Ben, Fay", reason="Agreed")
        assert texts(browser, "dialog .notice") == [f"This credits {FIRST} to 3 students, and the assignment allows 2."]
        browser.find_element(By.ID, "cancel").click()
        submit(browser, form_in(browser, "Fay Absent", f"Credit {THIRD} to"))
    assert small.students()[FAY]["teams"] == [THIRD]
