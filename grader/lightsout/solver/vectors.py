"""Vectors of numbers modulo a prime, each packed into one int so that Python adds a whole vector at once."""

from functools import cache

MOST_STATES = 127
"""So that the sum of two entries fits in a byte."""
_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Vectors:
    """An entry takes one bit where there are two states, and a byte otherwise. The first entry is the highest."""

    def __init__(self, states: int) -> None:
        self.states = states
        self.bits = 1 if states == 2 else 8

    def pack(self, entries: bytes) -> int:
        if self.states == 2:
            return int(entries.translate(_TO_DIGITS) or b"0", 2)
        return int.from_bytes(entries)

    def unpack(self, vector: int, length: int) -> bytes:
        if self.states == 2:
            return format(vector, f"0{length}b").encode().translate(_FROM_DIGITS)[:length]
        return vector.to_bytes(length)

    def add(self, vector: int, other: int, times: int = 1) -> int:
        """`times` is from 1 to one less than the number of states."""
        if self.states == 2:
            return vector ^ other
        return self.scaled(vector + self.scaled(other, times), 1)

    def scaled(self, vector: int, times: int) -> int:
        if self.states == 2:
            return vector
        entries = vector.to_bytes((vector.bit_length() + 7) // 8)
        return int.from_bytes(entries.translate(_times_table(times, self.states)))

    def total(self, vector: int) -> int:
        """For more than two states. With two, it is the number of bits that are set."""
        return sum(vector.to_bytes((vector.bit_length() + 7) // 8))


@cache
def _times_table(times: int, states: int) -> bytes:
    return bytes(entry * times % states for entry in range(256))
