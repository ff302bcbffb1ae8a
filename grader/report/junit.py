"""A team's cases as JUnit XML, which editors and CI services can show."""

from xml.etree import ElementTree

from grader.mark.findings import MarkedCase
from grader.report.story import Story
from grader.report.terminal import case_as_text
from grader.text import printable
from grader.words.lang import Lang
from grader.words.wording import wording


def junit_xml(story: Story, cases: list[MarkedCase], lang: Lang) -> bytes:
    """A case that could not be tried, or that waits for a person, is skipped."""
    suite = ElementTree.Element("testsuite", name=story.assignment.title, tests=str(len(cases)))
    for marked in cases:
        test = ElementTree.SubElement(suite, "testcase", classname=marked.case.topic, name=marked.case.id)
        if marked.outcome.passed:
            continue
        tag = "skipped" if marked.outcome.verdict in ("skipped", "review") else "failure"
        title = wording(story.assignment, lang).translated(marked.case.title)
        ElementTree.SubElement(test, tag, message=printable(title)).text = printable(case_as_text(story, marked, lang))
    suite.set("failures", str(len(suite.findall("*/failure"))))
    suite.set("skipped", str(len(suite.findall("*/skipped"))))
    root = ElementTree.Element("testsuites")
    root.append(suite)
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return xml
