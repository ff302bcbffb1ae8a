"""What a program printed on its terminal."""

KEPT_BYTES = 1 << 17


class Transcript:
    """Keeps both ends of a long output, since the answer comes last."""

    def __init__(self) -> None:
        self.size = 0
        self._kept = bytearray()

    def add(self, chunk: bytes) -> None:
        self.size += len(chunk)
        self._kept += chunk
        if len(self._kept) > 16 * KEPT_BYTES:
            del self._kept[4 * KEPT_BYTES : -4 * KEPT_BYTES]

    def text(self) -> str:
        return self._kept.decode(errors="replace").replace("\r\n", "\n")
