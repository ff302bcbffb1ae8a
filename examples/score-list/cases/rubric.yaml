# What each topic is worth. Its cases divide that by their shares.
format: 1
languages: [java]
total: 100
topics:
  compile: 4
  signature: 2
  constructor: 15
  copy: 15
  add: 15
  remove: 15
  size: 5
  average: 15
  to-array: 14
