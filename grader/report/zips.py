"""Makes zip files in memory. The same files always give the same bytes."""

import io
import zipfile
from collections.abc import Iterable, Sequence

_ORDINARY_MODE = 0o100644
_EXECUTABLE_MODE = 0o100755
_QUICKEST = 1
"""The level of compression. feedback.zip is made again after every ruling at the desk."""


def zipped(files: Iterable[tuple[str, bytes]], executable: Sequence[str] = ()) -> bytes:
    """A zip of (name, content) pairs. `executable` names the files that can be run once unpacked."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files:
            entry = zipfile.ZipInfo(name)  # it is dated 1980, where a bare name would get the time of day
            mode = _EXECUTABLE_MODE if name in executable else _ORDINARY_MODE
            entry.external_attr = mode << 16  # a zip keeps the Unix mode in the upper 16 bits
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, _QUICKEST)
    return data.getvalue()
