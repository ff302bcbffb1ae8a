"""Starts the real desk, and sends it forms as a browser would."""

import json
import re
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from helpers import GRADER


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
