"""`grader review`: a real server, and a real browser."""

import os
import random
import shutil
import signal
import threading
import time
import zipfile
from contextlib import suppress
from http.client import HTTPException

import psutil
import pytest
from helpers import assert_one_line_error, grader, texts, visible, visit, write
from messy_download import numbers, top
from open_desk import open_desk
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait
from small_class import ADA, BEN, CY, DEE, EVE, FIRST, MARKS, SECOND, SILENT, THIRD, SmallClass

BONUS = {"team": FIRST, "add_marks": "1", "reason": "r"}


def leading_on(browser, action):
    """Does something that opens another page, and waits for it."""
    page = browser.find_element(By.TAG_NAME, "html")
    action()
    WebDriverWait(browser, 30, 0.02, [WebDriverException]).until(staleness_of(page))
    WebDriverWait(browser, 30, 0.02).until(lambda _: browser.execute_script("return document.readyState") == "complete")


def press(browser, *keys):
    leading_on(browser, ActionChains(browser).send_keys(*keys).perform)


def submit(browser, form, value=None):
    """Fills a form in, and saves it. Returns the changes that the preview showed."""
    for name, text in (("value", value), ("reason", "Agreed")):
        for field in form.find_elements(By.NAME, name) if text else ():
            field.clear()
            field.send_keys(text)
    leading_on(browser, form.find_element(By.TAG_NAME, "button").click)
    changes = texts(browser, "#changes tbody tr")
    for button in browser.find_elements(By.ID, "save"):
        leading_on(browser, button.click)
    assert texts(browser, "#why") == []
    return changes


def form_in(browser, words, button):
    return browser.find_element(
        By.XPATH, f"//*[self::li or self::tr][contains(., '{words}')]//form[contains(button, '{button}')]"
    )


def test_the_messy_download_is_settled_with_no_file_edited_by_hand(graded_messy_download, browser, tmp_path):
    folder = shutil.copytree(graded_messy_download[0], tmp_path / "evening")
    marks = SmallClass(folder)
    marks.out = folder / "marks"
    with open_desk(marks.out) as desk:
        visit(browser, desk.link)
        changes = submit(browser, form_in(browser, "after the deadline", "Extend"), "2019-02-27")
        assert changes == [
            f"{name} Oak ({number}) blank (late) 45" for name, number in zip(("Ada", "Ben"), numbers(26), strict=True)
        ]
        submit(browser, form_in(browser, "RAR", "Set the mark"), "30")
        submit(browser, form_in(browser, "may declare help", "Deduct"), "20")
        submit(browser, form_in(browser, "Ada Plumm", "Credit"), ", ".join(numbers(31)))
        submit(browser, form_in(browser, f"is also in {top(35)}", "Credit"), " ".join(numbers(36)))
        submit(browser, form_in(browser, f"Ben Yew ({numbers(39)[1]}): no work", "Excuse"))
        while leave := browser.find_elements(
            By.XPATH, "//*[@id='attention']//form[starts-with(button, 'Leave all') or button = 'Leave it as it is']"
        ):
            submit(browser, leave[-1])
        assert texts(browser, "#attention > p") == ["Nothing."]
        grades = marks.grades()
        assert [grades[numbers(n)[0]] for n in (26, 15, 37, 31, 36)] == [45, 30, 36, 43, 45]
        assert grades[numbers(35)[1]] == 45 and grades[numbers(39)[1]] is None

        assert len(submit(browser, form_in(browser, "deduct percent 20", "Undo"))) == 2
        assert marks.grades()[numbers(37)[0]] == 45 and texts(browser, "#attention summary") == ["Help declared (1)"]
        assert [entry for entry in browser.get_log("browser") if "favicon" not in entry["message"]] == []
        at_the_desk = {name: (marks.out / name).read_bytes() for name in ("grades.csv", "feedback.zip", "results.json")}
    assert "Marks that changed" not in grader("grade", "--out", marks.out).stdout
    assert at_the_desk == {name: (marks.out / name).read_bytes() for name in at_the_desk}


def test_reading_by_keyboard_commenting_and_marking_by_hand(small, browser):
    rubric = (small.folder / "cases/rubric.yaml").read_text()
    write(small.folder, {"cases/rubric.yaml": rubric.replace("total: 45", "total: 50\n    by_hand: {style: 5}")})
    remark = "<img src=x onerror=alert(1)> Name this"

    def comment(*cost):
        browser.find_element(By.CSS_SELECTOR, "[data-file='01/solution.py'] code > :nth-child(23)").click()
        press(browser, remark, Keys.TAB, *cost, Keys.ENTER)
        press(browser, Keys.ENTER)

    with open_desk(small.out) as desk:
        visit(browser, desk.link)
        for key in "js":
            press(browser, key)
        for mark, cost in (("5", "2"), ("3", "")):
            press(browser, "m", mark, Keys.ENTER)
            press(browser, Keys.ENTER)
            comment(*cost)
            assert texts(browser, ".remark") == [f"{remark} \u22122"]
            press(browser, "j")
        assert small.grades() == MARKS | {ADA: 48, BEN: 48, CY: 42.5, DEE: 42.5, EVE: None}
        press(browser, "k")
        press(browser, "m", "4", Keys.ENTER)
        press(browser, Keys.ENTER)
        press(browser, "c")
        assert texts(browser, "#progress") == ["3 of 3 read"] and len(texts(browser, "#team-table .good")) == 3
        browser.find_element(By.CSS_SELECTOR, "#prices summary").click()
        cost = browser.find_element(By.CSS_SELECTOR, "#prices [name=cost]")
        cost.clear()
        leading_on(browser, lambda: cost.send_keys("0.5", Keys.ENTER))
        assert len(texts(browser, "#changes tbody tr")) == 4
        press(browser, Keys.ENTER)
        assert small.grades() == MARKS | {ADA: 49.5, BEN: 49.5, CY: 45, DEE: 45, EVE: None}
        assert not browser.find_elements(By.TAG_NAME, "img")
    with zipfile.ZipFile(small.out / "feedback.zip") as feedback:
        assert f"{remark} \u22120.5" in visible(feedback.read(feedback.namelist()[0]).decode())


def test_a_ruling_on_older_work_is_given_again_or_removed_with_one_click(small, browser):
    small.rule(f"{{team: [{FIRST}, {SECOND}], mark: 20, reason: r}}")
    small.upload_again(FIRST, SILENT)
    with open_desk(small.out) as desk:
        visit(browser, desk.link)
        assert len(submit(browser, form_in(browser, "has changed since", "holds for the new work"))) == 2
    assert small.grades() == MARKS | dict.fromkeys([ADA, BEN, CY, DEE], 20)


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
            assert desk.save(BONUS, Origin=origin)[0] == 403
        assert small.grades() == MARKS
        assert_one_line_error(grader("grade", "--out", small.out), "stop `grader review`")
        desk.process.send_signal(signal.SIGINT)
        assert desk.process.wait(30) == 130


def test_an_edit_made_beside_the_desk_is_noticed_and_never_written_over(small):
    path = small.out / "adjustments.yaml"
    with open_desk(small.out) as desk:
        before = desk.version()
        mine = path.read_text() + f"  # mine\n  - {{team: {THIRD}, mark: 7, reason: r}}\n"
        path.write_text(mine)
        WebDriverWait(small, 60, 0.1).until(lambda _: small.grades()[EVE] == 7)  # with no page loaded
        status, page = desk.save(BONUS, version=before)
        assert status == 400 and "edited beside the desk" in page
        assert desk.save(BONUS)[0] == 303 and path.read_text().startswith(mine)
        saved = path.read_text()
        status, page = desk.save({"team": FIRST, "mark": "lots", "reason": "r"})
        assert status == 400 and "valid number" in page and path.read_text() == saved
        path.write_text(saved + "  - [")
        assert "not valid YAML" in desk.request("index.html")[1]
        assert desk.save(BONUS)[0] == 400 and path.read_text() == saved + "  - ["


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
