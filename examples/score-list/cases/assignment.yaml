# What the students are asked to write.
format: 1
kind: plain
title: score-list
language: java
classes:
  ScoreList:
    does: The scores of one player, each from 0 to 100, in the order in which they were made.
    constructors:
      constructor:
        does: Starts with no scores.
      copy:
        takes: [ScoreList other]
        does: Makes a copy that shares nothing with other.
    methods:
      add:
        takes: [int score]
        returns: void
        does: Adds a score at the end. Throws IllegalArgumentException unless it is from 0 to 100.
      remove:
        takes: [int position]
        returns: int
        does: Removes the score at this position, and returns it. Throws IndexOutOfBoundsException if there is none.
      size:
        returns: int
        does: How many scores there are.
        changes_nothing: true
      average:
        returns: double
        does: The mean of the scores. Throws NoSuchElementException if there are none.
        changes_nothing: true
      toArray:
        returns: int[]
        does: The scores, in a new array that is just long enough.
        changes_nothing: true
topics:
  compile: {}
  signature: {}
  constructor:
    about: constructor
  copy:
    about: copy
  add:
    about: add
  remove:
    about: remove
  size:
    about: size
  average:
    about: average
  to-array:
    about: toArray
