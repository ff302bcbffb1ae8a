# The cases that call nothing.
format: 1
cases:
  - id: compiles
    title: The code compiles and loads
    topic: compile
    check: compiles
  - id: method-signatures
    title: Everything is named and declared as asked
    topic: signature
    check: method-signatures
