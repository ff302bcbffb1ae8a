"""grader published: records that the marks, as they stand, have gone to the students."""

from pathlib import Path

from grader.batch.memory import recall
from grader.batch.out_folder import OutFolder, locked
from grader.batch.workers import cores
from grader.classroom.classroom import Classroom
from grader.classroom.inputs import repeated
from grader.text import counted, printable


def run(folder: Path) -> int:
    inputs = repeated(recall(OutFolder(folder)), folder)
    with locked(folder) as out:
        classroom = Classroom(inputs, out, recall(out), cores())
        count = classroom.record_publication()
        standing = classroom.mark(classroom.rulings_files())
        notices = classroom.publish(standing)
    if changed := standing.changed_since_published:
        notices.append(f"{counted(len(changed), 'mark')} had changed since grades.csv was last written.")
    done = f"Recorded {counted(count, 'mark')} as published. From now on, {folder / 'changes.csv'} holds what differs."
    print(printable("\n".join([*notices, done])))
    return 0
