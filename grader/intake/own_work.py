"""What a student means by a path: their work, or one part of it."""

from pathlib import Path

from grader.errors import UserError
from grader.intake.archive import Member, file_member, list_folder
from grader.intake.discover import UnreadUpload, single
from grader.intake.names import ARCHIVE, is_key_file, looks_like_team, part_named
from grader.message import say
from grader.model.assignment import Assignment


def own_work(path: Path, assignment: Assignment) -> tuple[UnreadUpload, int | None]:
    """The whole submission, and the part if the path is a part's folder."""
    if not path.exists() and path.with_name(f"0{path.name}").is_dir():
        path = path.with_name(f"0{path.name}")
    folder = path.resolve()
    if (
        folder.is_dir()
        and not (folder / assignment.parts[1].folder).is_dir()
        and (part := part_named(folder.name, assignment))
    ):
        return _with_sibling_parts(folder, assignment), part
    entry = single(path, assignment)
    members = _without_packed_copies(entry.members, assignment)
    places = {member.path[1] for member in members if member.path[1:] and is_key_file(member.path[-1], assignment)}
    if not places:
        return entry, None
    if len(places) > 1 and not any(part_named(name, assignment) or is_key_file(name, assignment) for name in places):
        raise UserError(say("several-works", path=str(path), places=", ".join(sorted(places))))
    return UnreadUpload(entry.name, entry.source, members, assignment), None


def _without_packed_copies(members: list[Member], assignment: Assignment) -> list[Member]:
    """A zip that was packed from these files, and whatever was unpacked from it, may be older than they are."""
    loose = [member for member in members if not ARCHIVE.search(member.path[-1])]
    own = [member for member in loose if not any(looks_like_team(each, assignment) for each in member.path[1:])]
    has_parts = any(
        is_key_file(member.path[-1], assignment) and part_named(member.path[1], assignment)
        for member in own
        if member.path[1:]
    )
    return own if has_parts else loose


def _with_sibling_parts(part: Path, assignment: Assignment) -> UnreadUpload:
    """Nothing else beside the part is read."""
    members = []
    for sibling in sorted(part.parent.iterdir()):
        if sibling.is_dir() and part_named(sibling.name, assignment):
            members += [member.under((sibling.name,)) for member in list_folder(sibling)]
        elif sibling.is_file() and sibling.name.lower().startswith("readme"):
            members.append(file_member(sibling))
    rooted = [member.under((part.parent.name,)) for member in members]
    return UnreadUpload(part.parent.name, str(part), _without_packed_copies(rooted, assignment), assignment)
