# What the students are asked to write.
format: 1
kind: plain
title: word-games
language: python
banned: [sorted, sort]
classes:
  word_games.py:
    methods:
      is_palindrome:
        takes: [str word]
        returns: bool
        does: Does the word read the same backwards? Capitals do not count.
        changes_nothing: true
      count_words:
        takes: ['list[str] words']
        returns: dict[str, int]
        does: How often each word comes.
        changes_nothing: true
      longest:
        takes: ['list[str] words', int how_many]
        returns: list[str]
        does: The longest words, longest first. Of two that are as long, the earlier comes first. Use no built-in sort.
        changes_nothing: true
      main:
        takes: ['list[str] args']
        returns: None
        does: 'Reads one word on each line, up to the word stop. Then prints, for example: 2 of 5 are palindromes'
python_preamble: from __future__ import annotations
topics:
  compile: {}
  signature: {}
  is-palindrome:
    about: is_palindrome
  count-words:
    about: count_words
  longest:
    about: longest
  main:
    about: main
