"""`grader review`: a real server, and a real browser."""

import os
import random
import signal
import threading
import time
import zipfile
from contextlib import suppress
from http.client import HTTPException

import psutil
import pytest
from helpers import assert_one_line_error, grader, texts, visible, visit, write
from open_desk import form_in, leading_on, open_desk, press, submit
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from small_class import ADA, BEN, CY, DEE, EVE, FIRST, MARKS, SECOND, SILENT, THIRD

BONUS = {"team": FIRST, "add_marks": "1", "reason": "r"}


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
        assert len(submit(browser, form_in(browser, "has come in since", "holds for the new work"))) == 2
    assert small.grades() == MARKS | dict.fromkeys([ADA, BEN, CY, DEE], 20)


def test_a_publication_is_shown_first_and_can_be_undone(small, browser):
    def form_for(action):
        return browser.find_element(By.CSS_SELECTOR, f"form[action='{action}']")

    with open_desk(small.out) as desk:
        visit(browser, desk.link)
        assert len(submit(browser, form_for("preview-published"))) == 5 and small.grades("changes.csv") == {}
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
