"""A similar pair is dismissed, or referred with a file to hand on."""

import base64
import shutil
import subprocess
import zipfile

from helpers import texts, visit
from open_desk import form_in, go_to, leading_on, open_desk, submit
from selenium.webdriver.common.by import By
from small_class import ADA, BEN, CY, EVE, FIRST, MARKS, SECOND, SILENT, THIRD


def open_pair(browser, desk, first, second):
    go_to(browser, desk.link)
    leading_on(browser, browser.find_element(By.LINK_TEXT, f"{first} and {second}").click)


def button(browser, words):
    return browser.find_element(By.XPATH, f"//*[@id='desk']//form[starts-with(button, '{words}')]")


def test_a_referral_holds_both_marks_in_private_and_its_file_outlasts_new_work(small, browser, tmp_path):
    digests = [small.teams()[team]["digest"] for team in (FIRST, THIRD)]
    with open_desk(small.out) as desk:
        open_pair(browser, desk, FIRST, THIRD)
        assert len(submit(browser, button(browser, "Refer"))) == 3
        assert texts(browser, "#decision")[0].startswith("Referred by Marker One on 20")
    assert small.grades() == MARKS | dict.fromkeys([ADA, BEN, EVE])
    with zipfile.ZipFile(small.out / "feedback.zip") as feedback:
        assert [name[:2] for name in feedback.namelist()] == ["3-"]
    assert FIRST not in small.report(THIRD) and "eferred" not in small.report(THIRD)

    [file] = (small.out / "referred").iterdir()
    before = file.read_text()
    small.upload_again(FIRST, SILENT)
    small.grade()
    assert file.read_text() == before and small.grades()[ADA] is None

    visit(browser, shutil.copy(file, tmp_path / "alone.html"))
    assert browser.find_elements(By.CSS_SELECTOR, "a:not([href^='#'])") == []
    pdf = base64.b64decode(browser.print_page())
    printed = subprocess.run(
        ["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True, check=True
    ).stdout.decode()
    for words in (
        f"Ada Sample ({ADA})",
        "Ève Alone",
        "2019-02-20 09:00",
        "The code of 3 teams was compared. No pair had a higher",
        "def dequeue",
        *digests,
    ):
        assert "".join(words.split()) in "".join(printed.split())
    assert CY not in printed

    with open_desk(small.out) as desk:
        go_to(browser, desk.link)
        submit(browser, form_in(browser, f"{THIRD} source", "Lift the hold"))
    assert small.grades() == MARKS | dict.fromkeys([ADA, BEN])
    small.rule()
    assert list((small.out / "referred").iterdir()) == [file] and file.name in small.page()


def test_a_dismissal_changes_no_mark_and_lapses_with_other_work(small, browser):
    with open_desk(small.out) as desk:
        open_pair(browser, desk, FIRST, SECOND)
        assert submit(browser, button(browser, "Dismiss")) == []
    assert f"{FIRST} and {SECOND}Dismissed by Marker One" in small.page() and small.grades() == MARKS
    small.upload_again(FIRST, SILENT)
    with open_desk(small.out) as desk:
        assert "Dismissed by" not in small.page() and small.grades() == MARKS | {ADA: 43.5, BEN: 43.5}
        open_pair(browser, desk, FIRST, SECOND)
        submit(browser, button(browser, "Dismiss"))
        submit(browser, button(browser, "Undo the dismissal"))
        assert texts(browser, "#decision") == []
