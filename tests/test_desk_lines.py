"""Reading a team's source at the desk: comments on lines, mended lines, and what a later part shows."""

import zipfile

from helpers import ASSIGNMENT, reference, texts, visible, visit, write, zip_of
from open_desk import field_in, go_to, open_desk, press, preview, save_the_preview, submit, type_keys
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from small_class import ADA, BEN, CY, DEE, DOWNLOAD, EVE, FIRST, MARKS, SECOND, SILENT, THIRD, upload

from grader.desk.line_forms import _copies_of
from grader.mark.catalogue import as_submission
from grader.model.record import Place
from grader.report.source_page import source_page

NO_EXPRESSION = dict(file="solution.py", find="list(row) for", put="list(row) + + for")


def open_source(browser, desk, team):
    go_to(browser, desk.link.replace("index", f"source/{team}"))


def click_line(browser, number):
    browser.find_element(By.XPATH, f"//*[@data-file='01/solution.py']//code/*[b='{number} ']").click()


def comment(browser, line, *keys):
    """Returns the changes that the preview showed."""
    click_line(browser, line)
    press(browser, *keys, Keys.ENTER)
    changes = texts(browser, "#changes tbody tr")
    save_the_preview(browser)
    return changes


def test_a_comment_costs_what_was_typed_and_a_held_mark_is_shown_before_it_changes(small, browser):
    small.rule(f"{{team: [{SECOND}, {THIRD}], hold: true, note: Looking into it}}")
    held = f"Ève Alone ({EVE}) blank (held), would be {{}} blank (held), would be {{}}"
    with open_desk(small.out) as desk:
        open_source(browser, desk, FIRST)
        assert len(comment(browser, 20, "Public field", Keys.TAB, "1")) == 2
        open_source(browser, desk, THIRD)
        assert comment(browser, 20, "Public fields are fine here") == []
        assert comment(browser, 21, "Public field") == [held.format(43.5, 42.5)]
        assert comment(browser, 22, "Public field", Keys.TAB, Keys.BACKSPACE) == []
        assert texts(browser, ".ruled .text") == ["Public fields are fine here", "Public field −1", "Public field"]

        press(browser, "c")
        browser.find_element(By.CSS_SELECTOR, "#prices summary").click()
        changes = preview(browser, browser.find_element(By.CSS_SELECTOR, "#prices form"), cost="0.5")
        assert len(changes) == 3 and held.format(42.5, 43) in changes
        save_the_preview(browser)

        open_source(browser, desk, THIRD)
        assert submit(browser, browser.find_elements(By.CSS_SELECTOR, ".ruled form")[1]) == [held.format(43, 43.5)]
    assert small.grades() == MARKS | {ADA: 44.5, BEN: 44.5, CY: None, DEE: None, EVE: None}


def test_a_comment_is_made_by_keyboard_edited_and_deleted_where_it_stands(small, browser):
    words = "<img src=x onerror=alert(1)> Name this"
    with open_desk(small.out) as desk:
        open_source(browser, desk, FIRST)
        type_keys(browser, "l", Keys.DOWN, Keys.ENTER, "Never mind", Keys.ESCAPE)
        assert texts(browser, "#comment") == []
        type_keys(browser, Keys.ENTER)
        assert browser.switch_to.active_element.get_attribute("value") == "Never mind"
        type_keys(browser, Keys.ESCAPE, Keys.PAGE_DOWN, Keys.DOWN)
        line = browser.switch_to.active_element.get_attribute("id")
        press(browser, Keys.ENTER, words, Keys.TAB, "2", Keys.ENTER)
        save_the_preview(browser)
        assert browser.switch_to.active_element.get_attribute("id") == line != "file1-2" and small.grades()[ADA] == 43
        with zipfile.ZipFile(small.out / "feedback.zip") as feedback:
            assert f"{words} −2" in visible(feedback.read(feedback.namelist()[0]).decode())
        assert not browser.find_elements(By.TAG_NAME, "img")

        browser.find_element(By.CSS_SELECTOR, ".ruled [data-opens]").click()
        preview(browser, browser.find_element(By.ID, "comment"), comment="Better words")
        save_the_preview(browser)
        assert texts(browser, ".ruled .text") == ["Better words −2"] and small.grades()[ADA] == 43
        assert {ruling["comment"] for ruling in small.rulings()} == {"Better words"}  # the old price went too

        submit(browser, browser.find_element(By.CSS_SELECTOR, ".ruled form"))
        assert comment(browser, 20, "Better words") == [] and small.grades() == MARKS


def test_a_line_is_mended_and_graded_and_the_team_sees_it(small, browser):
    write(small.folder, {"d.zip": zip_of(DOWNLOAD | upload(FIRST, NO_EXPRESSION))})
    download = (small.folder / "d.zip").read_bytes()
    with open_desk(small.out) as desk:
        broken = small.teams()[FIRST]
        open_source(browser, desk, FIRST)
        line = browser.find_element(By.XPATH, "//code/mark[contains(., '+ + for')]")
        assert "does not compile" in line.find_element(By.XPATH, "following-sibling::*").text
        line.click()
        browser.find_element(By.ID, "to-mend").click()
        form = browser.find_element(By.ID, "mend")
        was = form.find_element(By.NAME, "mend").get_attribute("value")
        preview(browser, form)
        assert texts(browser, ".refusal") == ["This is the line as they wrote it. Change it first."]
        changes = preview(browser, form, mend=was.replace(" + +", ""), cost="2")
        assert broken["mark"] < 40 and changes[0].endswith(" 43") and small.rulings() == []
        save_the_preview(browser)
        assert small.grades() == MARKS | {ADA: 43, BEN: 43} and (small.folder / "d.zip").read_bytes() == download
        report = small.report(FIRST)
        assert "of 01/solution.py, and the mended code was graded (−2): A slip of the pen" in report
        assert f"You typed {was.strip()} We read {was.replace(' + +', '').strip()}" in report

        submit(browser, browser.find_element(By.CSS_SELECTOR, ".ruled form"))
        assert small.teams()[FIRST] == broken


def test_a_mend_keeps_its_one_cost_whichever_copy_is_edited(small):
    files = reference("python")
    write(small.folder, {"d.zip": zip_of(DOWNLOAD | {next(iter(upload(FIRST))): zip_of(files, FIRST)})})
    as_written = next(line for line in files["01/solution.py"].split("\n") if "list(row) for" in line)

    def costs_after_mending(file, reason, cost):
        line = files[file].split("\n").index(as_written) + 1
        form = dict(team=FIRST, work=work, file=file, line=line, mend=f"{as_written}  # mended", everywhere="on")
        assert desk.confirmed("mend", reason=reason, cost=cost, **form)[0] == 303
        assert [ruling["reason"] for ruling in small.rulings()] == [reason] * 3
        return [ruling["cost"] for ruling in small.rulings() if "cost" in ruling]

    with open_desk(small.out) as desk:
        work = field_in(desk.request(f"source/{FIRST}.html")[1], "work")
        assert costs_after_mending("01/solution.py", "A slip", "2") == [2]
        # The copy carries no cost, so its form opens with none.
        assert costs_after_mending("02/solution.py", "Reworded", "") == [2]
        assert costs_after_mending("02/solution.py", "Cheaper", "1") == [1]
        assert costs_after_mending("02/solution.py", "Cleared where it stands", "") == []
        assert costs_after_mending("01/solution.py", "A slip", "2") == [2]
        assert costs_after_mending("03/solution.py", "Free", "0") == []


def test_a_mend_is_never_made_on_other_code(small):
    line = next(n for n, text in enumerate(reference("python")["01/solution.py"].split("\n"), 1) if "print(" in text)
    mend = f"team: {THIRD}, file: 01/solution.py, line: {line}, reason: r, mend: '            print(1)'"
    small.rule(f"{{{mend}}}")
    assert small.grades()[EVE] == 45
    for entries, words in (
        ([f"{{{mend}, was: other}}"], "is no longer the line that was mended"),
        ([f"{{{mend}}}", f"{{{mend.replace('(1)', '(2)')}}}"], "conflicts with"),
    ):
        small.rule(*entries)
        assert small.grades()[EVE] is None and small.teams()[THIRD]["mark"] == 43.5 and words in small.page()
    small.rule(f"{{{mend}}}")
    small.upload_again(THIRD, SILENT, dict(file="solution.py", find="class Solution", put="\nclass Solution"))
    small.grade()
    assert small.grades()[EVE] is None and small.teams()[THIRD]["mark"] == 43.5


def test_a_mend_reaches_the_other_parts_only_where_the_line_is_plainly_the_same():
    files = {
        "01/Solution.java": "a\nb\n}\nslip\nc\nd\n}\n",
        "02/Solution.java": "new\na\nb\n}\nslip\nc\nd\n}\n",
        "03/Solution.java": "x\n}\ny\n}\n",
        "03/LightsOut.java": "slip\n",
    }
    submission = as_submission(files, ASSIGNMENT)
    for line in (3, 4, 7):
        copies = _copies_of(Place(file="01/Solution.java", line=line), submission)
        assert copies == [Place(file="02/Solution.java", line=line + 1)]


def test_a_later_part_shows_only_what_differs(tmp_path, browser):
    write(tmp_path, {"source.html": source_page("team", as_submission(reference("java"), ASSIGNMENT), {})})
    visit(browser, tmp_path / "source.html")
    [first], [second], [third] = (texts(browser, f"[data-file='0{part}/Solution.java']") for part in (1, 2, 3))
    assert "String toString()" in first and "String toString()" not in second + third
    assert "boolean stillPossible(" in second and "boolean finish(" in third
    [queue] = texts(browser, "[data-file='02/ArrayListSolutionQueue.java']")
    assert "The same as 01/ArrayListSolutionQueue.java" in queue and "enqueue" not in queue
    browser.find_element(By.CSS_SELECTOR, "[data-file='03/Solution.java'] .whole").click()
    assert "String toString()" in texts(browser, "[data-file='03/Solution.java']")[0]
