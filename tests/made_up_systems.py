"""The small class, as Moodle and Canvas would export it."""

import csv
import io

from helpers import zip_of
from small_class import DOWNLOAD, NAMES

UPLOADS = {name.split("_")[1]: (name.split("/")[1], data) for name, data in DOWNLOAD.items()}
GROUPS = {number: f"Pair {index // 2 + 1}" for index, number in enumerate(list(NAMES)[:5])}


def table(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def worksheet(*, maximum="100.00", groups=False, late=(), ids=True):
    rows = [["Identifier", "Full name", "ID number", "Status", "Group", "Grade", "Maximum Grade"]]
    rows[0] += ["Grade can be changed", "Last modified (submission)", "Last modified (grade)", "Feedback comments"]
    for number, name in NAMES.items():
        status = "Submitted for grading" + " - 1 day 2 hours late" * (number in late)
        row = [f"Participant 50{number[-1]}", name, number * ids, status, GROUPS.get(number, "") * groups, "", maximum]
        rows.append([*row, "Yes", "Wednesday, 20 February 2019, 9:00 AM", "-", "Seen, thanks"])
    return table(rows)


def gradebook():
    rows = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 1 (7740)", "A2 (7741)", "Final Score"]]
    rows += [[""] * 6 + ["Manual Posting", ""], ["    Points Possible", *[""] * 4, "10.00", "100.00", "(read only)"]]
    for number, name in NAMES.items():
        rows.append([", ".join(name.split()[::-1]), f"482{number[-1]}", number, f"u{number[-1]}", "A", "9.00", "", ""])
    return table([*rows, ["Student, Test", "4899", "", "a1b2c3", "A", "", "", ""]])


def download(pattern, late=()):
    files = {}
    for number, (file, data) in UPLOADS.items():
        name, group = NAMES[number], GROUPS[number]
        squashed = "".join(name.lower().split()[::-1]) + "_LATE" * (number in late)
        files[pattern.format(name=name, n=number[-1], file=file, group=group, squashed=squashed)] = data
    return zip_of(files)


MOODLE, CANVAS = "{name}_50{n}_assignsubmission_file/{file}", "{squashed}_482{n}_90031{n}_{file}"
