"""From a messy download to the two files that go back to Brightspace."""

import csv
import html
import re
import shutil
import zipfile

import pytest
from helpers import grader, part_one, results, texts, visible, visit, write, zip_of
from messy_download import DUE, EARLIER, numbers, save, top
from open_desk import form_in, go_to, open_desk, submit
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

FULL = 45


@pytest.fixture(scope="module")
def first_run(tmp_path_factory, cases):
    folder = tmp_path_factory.mktemp("evening")
    download = save(folder)
    return folder, download, run(folder, cases)


@pytest.fixture
def evening(first_run, tmp_path):
    return shutil.copytree(first_run[0], tmp_path / "evening")


def run(folder, cases):
    arguments = "A2 Download Feb 26, 2019 803 AM.zip", "--roster", "export.csv", "--due", DUE, "--out", "marks"
    return grader("grade", *arguments, "--cases", cases, cwd=folder)


def grades(folder):
    header, *rows = csv.reader((folder / "marks/grades.csv").open())
    assert header == ["OrgDefinedId", "Username", "Devoir 2 Points Grade", "End-of-Line Indicator"]
    assert all(row[0][0] == row[1][0] == row[3] == "#" for row in rows)
    return {row[0][1:]: float(row[2]) if row[2] else None for row in rows}


def team_of(folder, n):
    return next(each for each in results(folder / "marks").values() if f"{150000 + 2 * n}-" in each["source"])


def test_every_students_row(first_run):
    folder, download, finished = first_run
    assert finished.returncode == 1 and "38 of 40 teams marked" in finished.stdout
    assert grades(folder) == {number: None if lost is None else FULL - lost for number, lost in download.lost.items()}


def test_every_feedback_folder_holds_its_own_teams_report_and_nothing_of_others(first_run):
    folder, download, _ = first_run
    with zipfile.ZipFile(folder / "marks/feedback.zip") as feedback:
        assert sorted(feedback.namelist()) == sorted(f"{name}/feedback.html" for name in download.feedback)
        for name in feedback.namelist():
            n, page = (int(name[:6]) - 150000) // 2, feedback.read(name).decode()
            own = {*numbers(n), *{34: ["300001349"], 36: numbers(35)[1:]}.get(n, [])}
            assert set(re.findall(r"\d{9}", page.partition('id="source"')[0])) <= own and "imilar" not in page
            if download.lost[numbers(n)[0]] is not None:
                assert f"{FULL - download.lost[numbers(n)[0]]:g} / 100" in visible(page)
            assert "../" not in page and "by hand" not in page and "Ask for" not in page


@pytest.mark.parametrize(
    ("n", "flag"),
    [
        (15, "unreadable: "),
        (22, "undated: "),
        (25, "would have had 45"),
        (26, "late: "),
        (28, "placeholder: "),
        (30, "by-name: "),
        (31, "Perhaps Ada Plum"),
        (32, "same-name: "),
        (33, "disagreement: "),
        (34, "Perhaps"),
        (36, "two-teams: "),
        (37, "help: "),
    ],
)
def test_what_needs_a_person_is_flagged(first_run, n, flag):
    assert flag in " ".join(team_of(first_run[0], n)["flags"])


def test_the_class_page_lists_every_blank_and_shows_no_held_mark_as_released(first_run, browser):
    blank = {number for number, mark in grades(first_run[0]).items() if mark is None}
    visit(browser, first_run[0] / "marks/index.html")
    listed = [row.get_attribute("data-student") for row in browser.find_elements(By.CSS_SELECTOR, "#blanks tbody tr")]
    assert sorted(listed) == sorted(blank) and texts(browser, "#blanks h2") == ["Left blank: 15 of 80 students"]
    Select(browser.find_element(By.ID, "show")).select_by_value("blank")
    shown = " ".join(texts(browser, "#team-table tbody tr"))
    assert all(number in shown for number in blank)
    assert "held" in (late := next(row for row in texts(browser, "#team-table tr") if top(26) in row)), late


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("Cedar, Ben", [top(7)]),
        ("#300001072", [top(7)]),
        ("300 001 072", [top(7)]),
        ("ben072", [top(7)]),
        ("ben yew", ["No work"]),
        ("setNext", [top(1), top(25)]),
        ("overflow-message", [top(1), top(25)]),
        ("too many prints a message", [top(1), top(25)]),
    ],
)
def test_search_finds_anyone_and_any_case_and_holds_after_going_back(first_run, browser, query, found):
    visit(browser, first_run[0] / "marks/index.html")
    browser.find_element(By.ID, "search").send_keys(query)
    browser.get((first_run[0] / f"marks/reports/{top(0)}.html").as_uri())
    browser.back()
    WebDriverWait(browser, 10).until(lambda _: texts(browser, "#shown")[0].startswith(f"{len(found)} of"))
    rows = browser.find_elements(By.CSS_SELECTOR, "#team-table tbody tr:not([hidden])")
    assert [row.text.startswith(name) for row, name in zip(rows, found, strict=True)] == [True] * len(found)


def test_lines_copied_from_the_page_one_after_another_settle_their_items(evening, browser, cases):
    visit(browser, evening / "marks/index.html")
    copy = """arguments[0].parentElement.open = true;
        getSelection().selectAllChildren(arguments[0]);
        return `${getSelection()}`"""
    pasted = ""
    for words in ("could not be read. It was taken", f"({numbers(39)[1]}): no work", "may declare help"):
        item = browser.find_element(By.XPATH, f"//li[contains(., '{words}')]//pre")
        pasted += browser.execute_script(copy, item).rstrip("\n")
    with (evening / "marks/adjustments.yaml").open("a") as file:
        file.write(pasted.replace('""', "Agreed").replace("percent:", "percent: 0").replace("mark:", "mark: 45"))
    said = run(evening, cases).stdout
    assert "could not be read" not in said and "Help declared" not in said
    assert [grades(evening)[number] for number in (*numbers(33), numbers(39)[1])] == [FULL] * 3
    assert f"Ben Yew ({numbers(39)[1]}): blank (missing) -> 45" in said


def test_the_class_page_opens_with_what_needs_attention(first_run):
    page = (first_run[0] / "marks/index.html").read_text()
    assert re.findall("<summary><b>(.*?)</b>", page) == ["No mark", "Whose work?", "Missing", "Late", "Help declared"]
    assert "Alder, Ada\nComments:\nPart 3 is &lt;b&gt;not&lt;/b&gt; finished." in page
    assert "would have had 45" in page and "Can Exceed" in page


@pytest.mark.parametrize(
    ("n", "repair"),
    [
        (2, "inside the archive"),
        (5, "found inside Desktop"),
        (6, "__MACOSX"),
        (7, "Backslashes"),
        (11, "from Q1/"),
        (13, "UTF-16"),
        (14, "Windows-1252"),
    ],
)
def test_the_report_says_what_was_repaired(first_run, n, repair):
    assert repair in (first_run[0] / "marks" / team_of(first_run[0], n)["report"]).read_text()


def test_adjustments_apply_without_a_rerun_and_survive_the_next(evening, cases):
    before = grades(evening)
    with (evening / "marks/adjustments.yaml").open("a") as file:
        file.write(f"""\
  - {{team: {top(1)}, case: overflow-message, mark: 1, reason: It logs the message}}
  - {{team: #{numbers(37)[0]}, deduct_percent: 20%, reason: Declared help}}
  - {{team: {top(0)}, comment: Lovely work on part #2}}
  - {{team: {top(23)}, attempt: "150046-351765 - Ada Linden - {EARLIER}", reason: They asked}}
  - {{team: {top(25)}, due: 2019-02-27, reason: Medical note}}
  - {{team: {top(26)}, due: 2019-02-27 09:00, reason: Medical note}}
  - {{team: {team_of(evening, 31)["id"]}, students: [{", ".join(numbers(31))}], reason: Confirmed by mail}}
  - {{team: {team_of(evening, 15)["id"]}, mark: "30,5", reason: Unpacked and marked by hand}}
""")
    finished = run(evening, cases)
    assert "(1 graded now)" in finished.stdout  # only the attempt that had never counted
    assert f"{top(1)}: 43.5 -> 44.5" in finished.stdout
    changed = {1: 44.5, 37: 36, 23: 43.5, 25: 45, 26: 45, 31: 43}
    expected = before | {number: mark for n, mark in changed.items() for number in numbers(n)} | {numbers(15)[0]: 30.5}
    assert grades(evening) == expected
    assert "lowered by 9 (20%): Declared help" in visible((evening / f"marks/reports/{top(37)}.html").read_text())
    assert "Lovely work on part #2" in (evening / f"marks/reports/{top(0)}.html").read_text()
    assert "(0 graded now)" in run(evening, cases).stdout and grades(evening) == expected


def test_an_upload_that_is_damaged_in_a_later_download_keeps_its_result(first_run, evening, cases):
    files = first_run[1].files
    damaged = {name: data[:-50] for name, data in files.items() if name.endswith(f"{top(0)}.zip")}
    write(evening, {"A2 Download Feb 26, 2019 803 AM.zip": zip_of(files | damaged)})
    assert "Not regraded (1)" in run(evening, cases).stdout
    assert grades(evening) == grades(first_run[0])


def test_a_grade_item_that_is_not_out_of_100_is_pointed_out(evening, cases):
    write(evening, {"export.csv": (evening / "export.csv").read_bytes().replace(b"MaxPoints:100", b"MaxPoints:10")})
    assert "Devoir 2 is out of 10 in Brightspace" in run(evening, cases).stdout


def test_a_late_policy_in_the_rubric_applies(evening, cases):
    lenient = shutil.copytree(cases, evening / "cases")
    rubric = (lenient / "rubric.yaml").read_text()
    (lenient / "rubric.yaml").write_text(
        rubric.replace("for_days: 0", "for_days: 2").replace("per_day: 0", "per_day: 10")
    )
    assert "(0 graded now)" in run(evening, lenient).stdout
    assert grades(evening)[numbers(26)[0]] == 40.5


def test_a_copied_readme_does_not_displace_its_owners_work(tmp_path, cases):
    owners = "a2_300000001_300000002"
    files = {
        f"1-9 - Ada Sample - Feb 20, 2019 900 AM/{owners}.zip": zip_of(part_one("python"), owners),
        f"2-9 - Cy Copier - Feb 21, 2019 900 AM/{owners}.zip": zip_of(part_one("java"), owners),
    }
    write(
        tmp_path,
        {
            "d.zip": zip_of(files),
            "r.csv": "OrgDefinedId,Name\n300000001,Ada Sample\n300000002,Ben Example\n300000003,Cy Copier",
        },
    )
    grader("grade", "d.zip", "--roster", "r.csv", "--out", "out", "--cases", cases, cwd=tmp_path)
    assert [each["withheld"] for each in results(tmp_path / "out").values()] == [None, "unconfirmed"]
    assert [row[1] for row in csv.reader((tmp_path / "out/grades.csv").open())][1:] == ["", "", ""]


def test_a_review_is_held_until_the_pasted_lines_settle_it(tmp_path):
    prose = "print('rows:')\n        for row in solution.pressed: print('press', [i for i, c in enumerate(row) if c])"
    write(tmp_path / "team", part_one("python", dict(file="lights_out.py", find="print(solution)", put=prose)))
    write(tmp_path, {"r.csv": "OrgDefinedId\n300000001"})
    command = "grade", "team", "--roster", "r.csv", "--out", "out"
    assert grader(*command, cwd=tmp_path).returncode == 0
    assert (tmp_path / "out/grades.csv").read_text().split()[-1] == "#300000001,,#"
    lines = html.unescape(
        re.search('To review.*?"paste">(.*?)</pre>', (tmp_path / "out/index.html").read_text(), re.S)[1]
    )
    with (tmp_path / "out/adjustments.yaml").open("a") as file:
        file.write(lines.replace(" # out of ", "").replace('""', '"The rows are right"'))
    grader(*command, cwd=tmp_path)
    assert (tmp_path / "out/grades.csv").read_text().split()[-1] == "#300000001,70,#"


def test_the_messy_download_is_settled_at_the_desk_with_no_file_edited_by_hand(evening, browser):
    with open_desk(evening / "marks") as desk:
        browser.get_log("browser")  # what earlier tests left
        go_to(browser, desk.link)
        changes = submit(browser, form_in(browser, "after the deadline", "Extend"), "2019-02-27")
        assert changes == [
            f"{name} Oak ({number}) blank (late), would be 45 45"
            for name, number in zip(("Ada", "Ben"), numbers(26), strict=True)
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
        given = grades(evening)
        assert [given[numbers(n)[0]] for n in (26, 15, 37, 31, 36)] == [45, 30, 36, 43, 45]
        assert given[numbers(35)[1]] == 45 and given[numbers(39)[1]] is None

        assert len(submit(browser, form_in(browser, "deduct percent 20", "Undo"))) == 2
        assert grades(evening)[numbers(37)[0]] == 45 and texts(browser, "#attention summary") == ["Help declared (1)"]
        assert [entry for entry in browser.get_log("browser") if "favicon" not in entry["message"]] == []
        at_the_desk = {
            name: (evening / "marks" / name).read_bytes() for name in ("grades.csv", "feedback.zip", "results.json")
        }
    assert "Marks that changed" not in grader("grade", "--out", evening / "marks").stdout
    assert at_the_desk == {name: (evening / "marks" / name).read_bytes() for name in at_the_desk}
