from __future__ import annotations


def is_palindrome(word: str) -> bool:
    """Does the word read the same backwards? Capitals do not count."""
    raise NotImplementedError


def count_words(words: list[str]) -> dict[str, int]:
    """How often each word comes."""
    raise NotImplementedError


def longest(words: list[str], how_many: int) -> list[str]:
    """The longest words, longest first. Of two that are as long, the earlier comes first. Use no built-in sort."""
    raise NotImplementedError


def main() -> None:
    """Reads one word on each line, up to the word stop. Then prints, for example: 2 of 5 are palindromes"""
    raise NotImplementedError


if __name__ == "__main__":
    main()
