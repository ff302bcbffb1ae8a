# Part 1: the files, the compiler and the signatures.
format: 1
part: 1
cases:
  - id: folder-name
    title: The top folder is named a2_number_number
    topic: submission
    share: 1
    source: Files
    check: folder-name
    hint: Repeat your number if you work alone. The command "grader pack" builds the zip for you.

  - id: part-folders
    title: Each part, and the README, is where the handout says
    topic: submission
    share: 0.5
    source: Files
    check: part-folders
    hint: The top folder holds README.txt, and a folder for each part with a whole program in it.

  - id: required-files
    title: Each part has all of its files
    topic: submission
    share: 0.5
    source: Files
    check: required-files
    hint: Every part needs every file, even those that did not change.

  - id: readme
    title: README.txt says who you are
    topic: submission
    share: 1
    source: Files
    check: readme
    hint: Give names, student numbers, your section, and a line or two about the assignment.

  - id: compile-1
    title: Part 1 compiles
    topic: compile
    share: 1.5
    source: Rules and regulation
    check: compiles

  - id: compile-stand-in
    title: Every part compiles in its own folder
    topic: compile
    share: 0.5
    source: Rules and regulation
    check: no-stand-ins
    hint: Compile each folder on its own before you hand in.

  - id: signature-classes
    title: The classes are declared as in the starter
    topic: signature
    share: 1
    source: Starter code
    check: class-signatures
    hint: Other code, such as a test, can use your classes only as the starter declares them.

  - id: signature-methods
    title: The methods are declared as in the handout
    topic: signature
    share: 1
    source: Sections 1.1, 1.2, 2 and 3
    check: method-signatures
    hint: The name, the access and the types are all part of the contract.

  - id: signature-equals
    title: equals takes an Object
    topic: signature
    share: 0.5
    source: Section 1.1
    check: equals-signature

  - id: signature-solve
    title: solve and main are declared as in the starter
    topic: signature
    share: 0.5
    source: Section 1.3
    check: solve-signature

  - id: from-scratch
    title: Solution uses no library class
    topic: built-ins
    share: 2
    source: Section 1.1
    check: from-scratch
    hint: Plain arrays and loops are enough.
