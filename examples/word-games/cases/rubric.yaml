# What each topic is worth. Its cases divide that by their shares.
format: 1
languages: [python]
total: 100
topics:
  compile: 4
  signature: 2
  banned: 25
  is-palindrome: 18
  count-words: 17
  longest: 17
  main: 17
