"""Writes zip files. Each file is compressed on its own, so that a new zip can reuse the ones that are unchanged."""

import io
import zipfile
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Packed(NamedTuple):
    info: zipfile.ZipInfo
    data: bytes
    """Its header and its compressed content, as they stand in a zip."""


def packed(name: str, content: bytes, *, executable: bool = False) -> Packed:
    info = zipfile.ZipInfo(name)
    info.external_attr = (0o100755 if executable else 0o100644) << 16
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(info, content, zipfile.ZIP_DEFLATED, compresslevel=3)
        return Packed(info, data.getvalue())


def zip_of(files: Iterable[Packed]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for info, content in files:
            info.header_offset = data.tell()
            data.write(content)
            archive.filelist.append(info)
        archive.start_dir = data.tell()  # where it writes its table of contents, on closing
    return data.getvalue()


def zipped(files: Iterable[tuple[str, bytes]], executable: Sequence[str] = ()) -> bytes:
    return zip_of(packed(name, content, executable=name in executable) for name, content in files)
