"""A made-up Brightspace download of 40 teams, with every trait that the grader must cope with.

python tests/messy_download.py DIR writes it, for trying the grader by hand.
"""

import sys
from dataclasses import dataclass, field
from pathlib import Path

from helpers import part_one, tar_of, write, zip_of

NAME = "A2 Download Feb 26, 2019 803 AM.zip"
DUE = "2019-02-25 23:30"
ON_TIME, EARLIER, LATE = "Feb 25, 2019 926 PM", "Feb 20, 2019 11_55 AM", "Feb 26, 2019 1205 AM"
TREES = """Alder Ash Aspen Balsam Beech Birch Box Cedar Cherry Cypress Elder Elm Fir Gum Hawthorn Hazel Hemlock Hickory
    Holly Juniper Larch Laurel Lime Linden Maple Myrtle Oak Olive Palm Pear Pine Plum Poplar Rowan Spruce Sumac Teak
    Walnut Willow Yew""".split()
COMMENTS = """<html><head><style>td {}</style></head><table>
<tr><td><b>Alder, Ada</b></td></tr>
<tr><td>Comments:<br>Part 3 is &lt;b&gt;not&lt;/b&gt; finished.</td></tr></table></html>"""
# Each costs 1.5 marks.
SILENT = {
    "java": dict(file="Solution.java", find="System.out.println", put="String.valueOf"),
    "python": dict(file="solution.py", find="print(", put="str("),
}


@dataclass
class Download:
    files: dict = field(default_factory=lambda: {"index.html": COMMENTS})
    names: dict = field(default_factory=dict)
    lost: dict = field(default_factory=dict)
    """The marks that each student should lose, or None if they should be left blank."""
    feedback: set = field(default_factory=set)

    def team(self, n, lost):
        first, second = numbers(n)
        self.names |= {first: ("Ada", TREES[n]), second: ("Ben", TREES[n])}
        self.lost |= {first: lost, second: lost}

    def upload(self, n, files, *, when=ON_TIME, name=None, user=0, flat=False, counts=True, dash=" - "):
        folder = f"{150000 + 2 * n + user}-351765 - {name or ('Ada', 'Ben')[user] + ' ' + TREES[n]}{dash}{when}"
        self.files |= {f"{folder}{' - ' if flat else '/'}{file}": data for file, data in files.items()}
        self.feedback |= {folder} if counts else set()

    def roster(self):
        rows = [
            f"{last};#{first.lower()}{number[-3:]};#{number};{first};s{number[-3:]}@example.org;;#"
            for number, (first, last) in self.names.items()
        ]
        item = "Devoir 2 Points Grade <Numeric MaxPoints:100>"
        header = f"Last Name;Username;OrgDefinedId;First Name;Email;{item};End-of-Line Indicator"
        return "\r\n".join(["ITI 1121 grades", "", header, *rows, ";;;;;"]).encode("cp1252")


def numbers(n):
    return str(300001000 + 10 * n + 1), str(300001000 + 10 * n + 2)


def top(n):
    return "a2_{}_{}".format(*numbers(n))


def work(n, language="python", buggy=False, said=None):
    """`said` replaces the two numbers in the README and the banner."""
    first, second = said or numbers(n)
    files = part_one(language, *[SILENT[language]] * buggy)
    return {name: text.replace("300000001", first).replace("300000002", second) for name, text in files.items()}


def zipped(n, **options):
    return {f"{top(n)}.zip": zip_of(work(n, **options), top(n))}


def build():
    d = Download()

    def add(n, lost, files, **options):
        d.team(n, lost)
        d.upload(n, files, **options)

    def moved(n, change, **options):
        return {change(name): text for name, text in work(n, **options).items()}

    def encoded(n, encoding):
        files = {name: f"// déjà “vu”\n{text}".encode(encoding) for name, text in work(n, "java").items()}
        return {"a2.zip": zip_of(files, top(n))}

    # Packaging.
    add(0, 0, zipped(0))
    add(1, 1.5, zipped(1, language="java", buggy=True))
    add(2, 0, {"outer.zip": zip_of(zipped(2))})
    add(3, 0, {"work.tar.gz": tar_of(moved(3, lambda name: f"{top(3)}/{name}"))})
    add(4, 0.5, moved(4, lambda name: name.removeprefix("01/")))
    add(5, 0, {"a.zip": zip_of(work(5), f"Desktop/school/{top(5)}")})
    add(
        6,
        0,
        {"a.zip": zip_of(moved(6, lambda name: f"{top(6)}/{name}") | {f"__MACOSX/{top(6)}/01/._solution.py": b"\0\5"})},
    )
    add(7, 0, {"a.zip": zip_of(moved(7, lambda name: f"{top(7)}/{name}".replace("/", "\\")))})
    add(8, 1, {"a.zip": zip_of(work(8), "R#sultat").replace(b"R#sultat", b"R\x82sultat")})
    add(9, 0, {f"{top(9)} (1).zip": zip_of(work(9), top(9))})
    for n, part in ((10, "1/"), (11, "Q1/"), (12, "PART1/")):
        add(
            n,
            0.5,
            {
                "A2.ZIP": zip_of(
                    moved(n, lambda name, part=part: name.replace("01/", part).replace("README", "ReadMe")), top(n)
                )
            },
        )
    add(13, 0, encoded(13, "utf-16"))
    add(14, 0, encoded(14, "cp1252"))
    add(15, None, {"work.rar": b"Rar!\x1a\x07\x00"})
    add(16, None, {f"{top(16)}.zip": zip_of(work(16), top(16))[:-200]})
    # Brightspace's forms.
    add(17, 0, zipped(17), when="25 February 2019 6:31\u202fPM")
    add(18, 0, zipped(18), when="févr. 25 2019 21 h 24", name="Zoé Ada - Holly")
    add(19, 0, zipped(19), name=f"Juniper Ada {numbers(19)[0]}", dash="- ")
    add(20, 0, zipped(20), flat=True)
    add(21, 0, zipped(21), name="Team 3")
    add(22, 0, zipped(22), when="some day")
    # Attempts and deadlines.
    add(23, 0, zipped(23))
    d.upload(23, zipped(23, buggy=True), when=EARLIER, counts=False)
    add(24, 0, zipped(24), user=1)
    d.upload(24, zipped(24, buggy=True), when=EARLIER)
    add(25, 1.5, zipped(25, buggy=True))
    d.upload(25, zipped(25), when=LATE, counts=False)
    add(26, None, zipped(26), when=LATE)
    add(27, 0, zipped(27), when="Feb 25, 2019 1130 PM")
    # Whose work it is.
    add(28, 1, {"a2_3000000_3000001.zip": zip_of(work(28), "a2_3000000_3000001")})
    add(29, 2, {"a.zip": zip_of({name: text for name, text in work(29).items() if name != "README.txt"}, "work")})
    add(30, 2, {"a.zip": zip_of(work(30, said=("", "")), "work")})
    d.lost[numbers(30)[1]] = None
    add(31, None, {"a.zip": zip_of(work(31, said=("", "")), "work")}, name="Ada Plumm")
    add(32, None, {"a.zip": zip_of(work(32, said=("", "")), "work")})
    d.names[numbers(32)[1]] = d.names[numbers(32)[0]]
    add(33, 0, {"a.zip": zip_of(work(33, said=(numbers(33)[0], numbers(39)[1])), top(33))})
    typo = f"a2_{numbers(34)[0]}_{numbers(34)[1][:-1]}9"
    add(34, 0, {"a.zip": zip_of(work(34, said=(numbers(34)[0], typo[-9:])), typo)})
    d.lost[numbers(34)[1]] = None
    add(35, 0, zipped(35))
    twice = numbers(36)[0], numbers(35)[1]
    add(36, 0, {"a.zip": zip_of(work(36, said=twice), "a2_{}_{}".format(*twice))})
    d.lost |= {numbers(35)[1]: None, numbers(36)[1]: None}
    helped = work(37)
    add(
        37,
        0,
        {
            "a.zip": zip_of(
                helped | {"README.txt": helped["README.txt"] + f"\nWe got help from Ben Yew ({numbers(39)[1]}).\n"},
                top(37),
            )
        },
    )
    add(38, 0, zipped(38))
    solo = numbers(39)[0]
    add(39, 0, {"a.zip": zip_of(work(39, said=(solo, solo)), f"a2_{solo}_{solo}")})
    d.lost[numbers(39)[1]] = None
    return d


def save(folder):
    download = build()
    write(folder, {NAME: zip_of(download.files), "export.csv": download.roster()})
    return download


if __name__ == "__main__":
    save(Path(sys.argv[1]))
