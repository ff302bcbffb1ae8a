"""Draws a string: a word, some letters, a palindrome, a sentence, or one that the solution's code mentions."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from grader.authoring.clues import Clues

WORDS = ("ant", "bee", "cat", "dog", "eel", "fox", "goose", "heron", "ibis", "kayak", "level", "otter")
# A kind that is listed twice is drawn twice as often.
_KINDS = ("word", "word", "letters", "letters", "mirror", "sentence")
_KINDS_OF_AN_ITEM = ("word",) * 6 + ("letters",)


@dataclass(frozen=True)
class TextDrawer:
    random: Random
    clues: Clues
    size: int
    is_an_item: bool

    def character(self) -> str:
        return self.random.choice(self._alphabet())

    def text(self, draw_a_word: Callable[[], str]) -> str:
        """`draw_a_word` gives the words of a sentence, so that those can repeat what the trial has had before."""
        kind = self._kind()
        if kind == "clue":
            return self.random.choice(self.clues.words)
        if kind == "word":
            return self._word()
        if kind == "sentence":
            return self._sentence(draw_a_word)
        if kind == "mirror":
            return self._mirror()
        return self._letters()

    def _kind(self) -> str:
        if self.is_an_item:
            kinds = list(_KINDS_OF_AN_ITEM)
        else:
            kinds = list(_KINDS)
        if self.clues.words:
            kinds += ["clue", "clue"]
        return self.random.choice(kinds)

    def _alphabet(self) -> str:
        letters = "aabe" + "cdiouyz"[: self.size]
        for word in self.clues.words:
            if len(word) == 1:
                letters += word
        if self.clues.minds_letters:
            letters += "ABEZ1 ,"
        return letters

    def _word(self) -> str:
        word = self.random.choice(WORDS[: 3 + self.size])
        chance_of_a_capital = 0.05
        if self.clues.minds_letters:
            chance_of_a_capital = 0.3
        if self.random.random() < chance_of_a_capital:
            return word.title()
        return word

    def _letters(self) -> str:
        shortest = 0
        if self.clues.never_empty or self.is_an_item:
            shortest = 1
        length = self.random.randint(shortest, max(1, self.size))
        return "".join(self.random.choices(self._alphabet(), k=length))

    def _mirror(self) -> str:
        """A palindrome such as `beaeb`, or a near miss such as `beabeb`."""
        half = self._letters()[: 1 + self.size // 2]
        middle = self.random.choice(["", "a", "ab"])
        mirrored = half + middle + half[::-1]
        if self.clues.minds_letters and self.random.random() < 0.4:
            return mirrored.capitalize()
        return mirrored

    def _sentence(self, draw_a_word: Callable[[], str]) -> str:
        words = []
        for _ in range(1 + self.size // 2):
            words.append(draw_a_word())
        if self.random.random() < 0.3:  # so that some word comes three times or more
            words += self.random.choices(words[:2], k=3)
        gaps = [" ", " "]
        if self.clues.minds_spaces:
            gaps.append("  ")
        if self.clues.minds_tabs:
            gaps += ["\t", "\n"]
        return self.random.choice(gaps).join(words)
