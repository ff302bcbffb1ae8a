format: 1
kind: plain
course: ITI 1121
title: A stack of numbers
prefix: lab5

parts:
  1: {title: The stack, folder: "01", total: 20}

classes:
  Stack:
    python_file: stack.py
    does: A last-in, first-out stack of whole numbers.
    constructors:
      constructor: {takes: [int capacity], does: Starts an empty stack.}
      copy: {takes: [Stack other], does: Makes a copy that shares nothing with other.}
    methods:
      push: {takes: [int value], returns: boolean, does: Adds value on top. False if the stack is full.}
      pop: {returns: int, does: Removes the top value and returns it.}
      size: {returns: int, changes_nothing: true}
      equals: {takes: [Object other], returns: boolean}
      toString: {returns: String, does: "The values from the bottom up, as in [1, 2]."}

topics:
  compile: {}
  signature: {}
  push: {about: push}
  pop: {about: pop}
  copy: {about: copy}
  equals: {about: equals}
  to-string: {about: toString}
