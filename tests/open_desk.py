"""Starts the real desk, and works it: in a browser, or by sending its forms directly."""

import html
import json
import re
import subprocess
from contextlib import contextmanager
from functools import cached_property
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from helpers import GRADER, texts, visit
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

READY = "'ready' in document.documentElement.dataset"
ANSWERS = "dialog[open] h1, .refusal"


class OpenDesk:
    def __init__(self, process):
        self.process = process
        self.link = process.stdout.readline().split()[-1]
        self.address, self.root = urlsplit(self.link).netloc, urlsplit(self.link).path.removesuffix("index.html")

    def request(self, path, form=None, **headers):
        """The status and the text. A path with no slash in front is below the token."""
        connection = HTTPConnection(self.address, timeout=120)
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        path = path if path.startswith("/") else self.root + path
        try:
            connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
            response = connection.getresponse()
            return response.status, response.read().decode(errors="replace")
        finally:
            connection.close()

    def post(self, action, by="Marker One", headers=None, **form):
        """Sends a form once. The answer is a preview (200), a refusal (400), or the way back once it is saved (303)."""
        return self.request(action, {"uploads": self.uploads, "by": by} | form, **(headers or {}))

    @cached_property
    def uploads(self):
        return field_in(self.request("index.html")[1], "uploads")

    def confirmed(self, action, **form):
        """Sends a form, and saves what its preview shows."""
        status, page = self.post(action, **form)
        if status != 200:
            return status, page
        return self.post(action, shown=field_in(page, "shown"), **form)

    def save(self, *entries, **form):
        return self.confirmed("offer", add=json.dumps(entries), **form)


def field_in(page, name):
    return html.unescape(re.search(f'name="{name}" value="([^"]*)"', page)[1])


@contextmanager
def open_desk(out):
    with subprocess.Popen([*GRADER, "review", out], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield OpenDesk(process)
        finally:
            process.kill()


def wait_for(browser, script):
    WebDriverWait(browser, 60, 0.02, [WebDriverException]).until(lambda _: browser.execute_script(f"return {script}"))


def go_to(browser, link, width=1200):
    visit(browser, link, width)
    wait_for(browser, READY)


def leading_on(browser, action):
    """Does something that opens another page, a preview or a refusal, and waits for it."""
    browser.execute_script(f"document.querySelectorAll('body, {ANSWERS}').forEach(each => each.dataset.old = '')")
    action()
    new_answer = f"document.querySelector(':is({ANSWERS}):not([data-old])')"
    wait_for(browser, f"Boolean({new_answer}) || ({READY} && !('old' in document.body.dataset))")


def type_keys(browser, *keys):
    ActionChains(browser, duration=0).send_keys(*keys).perform()


def press(browser, *keys):
    leading_on(browser, lambda: type_keys(browser, *keys))


def fill_in(form, **values):
    for name, text in values.items():
        field = form.find_element(By.NAME, name)
        if field.tag_name == "select":
            Select(field).select_by_visible_text(text)
        else:
            field.clear()
            field.send_keys(text)


def preview(browser, form, **values):
    """Fills a form in, and sends it. Returns the changes that the preview shows."""
    fill_in(form, **values)
    leading_on(browser, form.find_element(By.TAG_NAME, "button").click)
    return texts(browser, "#changes tbody tr")


def save_the_preview(browser):
    for field in browser.find_elements(By.CSS_SELECTOR, "dialog[open] input[name=by]:not([type=hidden])"):
        field.send_keys("Marker One")
    for button in browser.find_elements(By.CSS_SELECTOR, "dialog[open] #save"):
        leading_on(browser, button.click)
    assert texts(browser, ".refusal") == []


def submit(browser, form, value=None):
    """Fills an offer in, and saves it. Returns the changes that the preview showed."""
    values = {"value": value} if value else {}
    if form.find_elements(By.NAME, "reason"):
        values["reason"] = "Agreed"
    changes = preview(browser, form, **values)
    save_the_preview(browser)
    return changes


def form_in(browser, words, button):
    return browser.find_element(
        By.XPATH, f"//*[self::li or self::tr][contains(., '{words}')]//form[contains(button, '{button}')]"
    )
