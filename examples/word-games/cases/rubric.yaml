# What each topic is worth. Its cases divide that by their shares.
format: 1
languages: [python]
total: 100
topics:
  compile: 4
  signature: 2
  is-palindrome: 24
  count-words: 24
  longest: 23
  main: 23
