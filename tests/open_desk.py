"""Starts the real desk, and works it: in a browser, or by sending its forms directly."""

import json
import re
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from helpers import GRADER, texts
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait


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

    def version(self):
        return re.search(r'name="version" value="(\w+)"', self.request("index.html")[1])[1]

    def save(self, *entries, version=None, remove=(), **headers):
        form = {"add": json.dumps(entries), "remove": json.dumps(remove), "version": version or self.version()}
        return self.request("save", form, **headers)


@contextmanager
def open_desk(out):
    with subprocess.Popen([*GRADER, "review", out], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield OpenDesk(process)
        finally:
            process.kill()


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
