"""Finds a student's own work from the path that they give, which may be the whole of it or one part's folder."""

from pathlib import Path

from grader.errors import UserError
from grader.intake.archive import Member, file_member, list_folder
from grader.intake.discover import UnreadUpload, single
from grader.intake.names import ARCHIVE, is_key_file, looks_like_team, part_named
from grader.message import say
from grader.model.assignment import Assignment


def own_work(path: Path, assignment: Assignment) -> tuple[UnreadUpload, int | None]:
    """The whole submission, and the part if the path is a part's folder."""
    if not path.exists() and path.with_name(f"0{path.name}").is_dir():  # they typed 2 for 02
        path = path.with_name(f"0{path.name}")
    folder = path.resolve()
    if part := _part_in(folder, assignment):
        return _with_sibling_parts(folder, assignment), part
    upload = single(path, assignment)
    members = _without_packed_copies(upload.members, assignment)
    places = _places_with_code(members, assignment)
    if not places:
        return upload, None
    if _are_separate_works(places, assignment):
        raise UserError(say("several-works", path=str(path), places=", ".join(sorted(places))))
    return UnreadUpload(upload.name, upload.source, members, assignment), None


def _part_in(folder: Path, assignment: Assignment) -> int | None:
    """A folder that has the first part inside it is the whole work, whatever it is called."""
    if not folder.is_dir() or (folder / assignment.parts[1].folder).is_dir():
        return None
    return part_named(folder.name, assignment)


def _places_with_code(members: list[Member], assignment: Assignment) -> set[str]:
    """The names, directly inside the student's folder, of the key files and of the folders that hold one."""
    places = set()
    for member in members:
        if len(member.path) > 1 and is_key_file(member.path[-1], assignment):
            places.add(member.path[1])
    return places


def _are_separate_works(places: set[str], assignment: Assignment) -> bool:
    for name in places:
        if part_named(name, assignment) or is_key_file(name, assignment):
            return False
    return len(places) > 1


def _without_packed_copies(members: list[Member], assignment: Assignment) -> list[Member]:
    """A zip that was packed from these files, and whatever was unpacked from it, may be older than they are."""
    loose = [member for member in members if not ARCHIVE.search(member.path[-1])]
    originals = [member for member in loose if not _is_in_a_team_folder(member, assignment)]
    if any(part_named(place, assignment) for place in _places_with_code(originals, assignment)):
        return originals
    return loose


def _is_in_a_team_folder(member: Member, assignment: Assignment) -> bool:
    """The student's own folder, which comes first in the path, does not count."""
    return any(looks_like_team(name, assignment) for name in member.path[1:])


def _with_sibling_parts(part: Path, assignment: Assignment) -> UnreadUpload:
    """This part, with the other parts and the README that lie beside it. Nothing else there is read."""
    members = []
    for sibling in sorted(part.parent.iterdir()):
        if sibling.is_dir() and part_named(sibling.name, assignment):
            members += [member.under((sibling.name,)) for member in list_folder(sibling)]
        elif sibling.is_file() and sibling.name.lower().startswith("readme"):
            members.append(file_member(sibling))
    rooted = [member.under((part.parent.name,)) for member in members]
    return UnreadUpload(part.parent.name, str(part), _without_packed_copies(rooted, assignment), assignment)
