# What each topic is worth. Its cases divide that by their shares.
format: 1
languages: [java]
total: 100
topics:
  compile: 4
  signature: 2
  constructor: 5
  copy: 17
  add: 17
  remove: 17
  size: 5
  average: 17
  to-array: 16
