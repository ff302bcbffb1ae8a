"""What grading the sample class writes, with the pages in a real browser."""

import base64
import csv
import json
import re
import subprocess

import pytest
from helpers import grader, load_rubric, part_one, results, texts, visit, write
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

SHALLOW = "reports/a2_300000111_300000112.html"
PAGES = ["index.html", SHALLOW, "source/a2_300000103_300000104.html"]


def printed(browser):
    pdf = base64.b64decode(browser.print_page())
    return subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()


def test_the_sample_class_keeps_the_contract(sample_class):
    graded = results(sample_class)
    assert json.loads((sample_class / "results.json").read_text())["format"] == 1
    assert [each["mark"] for each in graded.values()] == [110, 106, 93, 107.38, 107, 68.38]
    rows = list(csv.DictReader((sample_class / "marks.csv").open()))
    for row, (id, each) in zip(rows, graded.items(), strict=True):
        assert (row["id"], float(row["mark"])) == (id, each["mark"])
        assert set(each["students"]) == set(id.split("_")[1:]) and each["source"] == f"submissions/{id}"
        assert [case["id"] for case in each["cases"]] == list(load_rubric().cases)
        assert set(each["cases"][0]) == {"id", "part", "topic", "verdict", "mark", "out_of", "message"}
        assert sum(case["mark"] for case in each["cases"]) == pytest.approx(each["mark"], abs=0.006)
        assert sum(finding["marks"] for finding in each["findings"]) == pytest.approx(110 - each["mark"], abs=0.006)
        keys = ["method", "file", "line", "ran", "marks", "returns", "not_judged", "cases"]
        assert all(list(finding) == keys for finding in each["findings"])
        assert sum(case["out_of"] for case in each["cases"]) == pytest.approx(110)


@pytest.mark.parametrize("page", PAGES)
def test_a_page_is_self_contained_and_fits_a_phone(browser, sample_class, page):
    visit(browser, sample_class / page, width=360)
    browser.execute_script("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
    assert browser.get_log("browser") == []
    for link in browser.find_elements(By.CSS_SELECTOR, "a:not([href^='#'])"):
        assert ((sample_class / page).parent / link.get_dom_attribute("href")).is_file()


@pytest.mark.parametrize(("scheme", "dark"), [("light", False), ("dark", True)])
def test_dark_mode(browser, sample_class, scheme, dark):
    visit(browser, sample_class / SHALLOW, scheme=scheme)
    body = browser.find_element(By.TAG_NAME, "body")
    page, ink = (int(re.search(r"\d+", body.value_of_css_property(name))[0]) for name in ("background-color", "color"))
    assert (page < 60, ink > 200) == (dark, dark)


def test_a_report_shows_findings_with_code_boards_and_compiler_messages(browser, sample_class):
    visit(browser, sample_class / SHALLOW)
    assert texts(browser, ".mark b") == ["68.38"]
    first = browser.find_element(By.ID, "copy")
    assert "Changing the copy" in first.text and "b = Solution(a)" in first.text and "Hint:" in first.text
    assert texts(first, "figcaption")[:2] == ["Expected", "Yours"]
    marked = browser.find_element(By.CSS_SELECTOR, ".board td.differs")
    assert marked.text in "TF" and marked.value_of_css_property("border-radius") == "50%"
    compiler = browser.find_element(By.ID, "stillPossible").text
    assert "SyntaxError" in compiler and "02/solution.py:51" in compiler


def test_a_printed_report_holds_the_folded_tables(browser, sample_class):
    visit(browser, sample_class / SHALLOW)
    text = printed(browser)
    assert "68.38" in text and "equals is false for null" in text
    assert "stillPossible is sound" not in text  # stillPossible does not compile, so its cases share one row


BROKEN_WORDS = """
const broken = [], walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
while (walker.nextNode()) {
  for (const word of walker.currentNode.data.matchAll(/\\w{2,}/g)) {
    const range = document.createRange();
    range.setStart(walker.currentNode, word.index);
    range.setEnd(walker.currentNode, word.index + word[0].length);
    if (new Set([...range.getClientRects()].map((box) => box.top)).size > 1) broken.push(word[0]);
  }
}
return broken;
"""


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_on_a_small_phone_the_summary_is_on_the_first_screen_and_no_name_breaks(browser, sample_class, lang):
    for page in sorted(sample_class.glob("reports/*.html")):
        visit(browser, page, width=320)
        browser.find_element(By.CSS_SELECTOR, f"[for=in-{lang}]").click()
        browser.execute_script("document.querySelectorAll('.loss details').forEach(each => each.open = true)")
        summary = browser.find_element(By.ID, "summary").rect
        assert summary["y"] + summary["height"] <= 500
        assert browser.execute_script("return document.documentElement.scrollWidth") <= 320
        assert browser.execute_script(BROKEN_WORDS) == []


def test_the_switch_needs_no_script_and_prints_one_language(browser, sample_class):
    assert "<script" not in (sample_class / SHALLOW).read_text()
    visit(browser, sample_class / SHALLOW)
    browser.find_element(By.CSS_SELECTOR, "[for=in-fr]").click()
    assert texts(browser, ".mark b") == ["68,38"] and "Ce qui a coûté des points" in texts(browser, "h2")
    text = printed(browser)
    assert "ne compile pas" in text and "does not compile" not in text


def test_a_finding_leads_to_its_line_and_the_staffs_pages_to_each_other(browser, sample_class):
    visit(browser, sample_class / SHALLOW)
    browser.find_element(By.CSS_SELECTOR, "#copy .where a").click()
    assert texts(browser, "#source :target")[0].endswith("self.myGrid = args[0].myGrid[:]")
    browser.find_element(By.LINK_TEXT, "The source").click()
    browser.find_element(By.LINK_TEXT, "The report").click()
    browser.find_element(By.LINK_TEXT, "The class").click()
    assert browser.current_url.endswith("index.html")


def test_the_class_table_sorts_searches_and_filters(browser, sample_class):
    visit(browser, sample_class / "index.html")
    marks = "#team-table td:nth-child(2)"
    button = browser.find_element(By.XPATH, "//button[text()='Mark']")
    button.click()
    assert texts(browser, marks) == ["68.38", "93", "106", "107", "107.38", "110"]
    button.click()
    assert texts(browser, marks)[0] == "110"
    search = browser.find_element(By.ID, "search")
    search.send_keys("equals-progress")
    assert texts(browser, marks) == ["106"]
    search.clear()
    Select(browser.find_element(By.ID, "show")).select_by_value("flagged")
    assert texts(browser, marks) == ["107.38", "68.38"]
    assert "".join(texts(browser, ".spread div")).replace("\n", " ").count("4 100+") == 1
    assert "83% 5 of 6" in browser.find_element(By.ID, "rates").get_attribute("textContent")


def test_student_text_stays_text_on_every_page(browser, tmp_path, cases):
    attack = "</pre></script><img src=x onerror=document.title=42><script>document.title=42</script>"
    edits = [
        dict(file="solution.py", method="__eq__", put=f"raise ValueError('{attack}')"),
        dict(file="README.txt", put=f"We got help from {attack}"),
    ]
    for name in ("<img src=x>", "twin"):
        write(tmp_path / "class" / name, part_one("python", *edits, dict(file="student*", find="30000000", put="")))
    grader("grade", tmp_path / "class", "--out", tmp_path / "out", "--cases", cases)
    pages = sorted((tmp_path / "out").rglob("*.html"))
    pages.remove(tmp_path / "out/digest.html")  # it shows no student text at all
    assert len(pages) == 6
    for page in pages:
        visit(browser, page)
        assert attack in browser.find_element(By.TAG_NAME, "body").text
        assert browser.title != "42" and not browser.find_elements(By.TAG_NAME, "img")
