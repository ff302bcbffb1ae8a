# What the assignment is worth, and the limits it runs under. See docs/writing-cases.md.
format: 1

# Work in any other language is flagged.
languages: [java, python]

# A topic's marks are divided among its cases, by their shares.
parts:
  1:
    total: 45
    topics:
      submission: 3
      compile: 2
      signature: 3
      built-ins: 2
      set-next: 6
      overflow: 4
      is-successful: 8
      copy: 7
      equals: 8
      to-string: 2
# A case that fails only through a bug that is already charged loses this much of its marks.
knock_on_percent: 50

# To compile as one Java release whatever the JDK, give it here, such as 11. Newer source then does not compile.
# Left blank, source that is newer than the JDK is held.
java_release:

# Work later than graded_for_days is left blank. Within them, each started day costs this share of the mark.
late:
  graded_for_days: 0
  percent_per_day: 0

# Seconds are CPU time. Cases that the total leaves unrun go to review.
seconds_per_submission: 60
limits:
  java:
    call: {seconds: 1, output_mb: 1}
    small: {seconds: 4, output_mb: 32}
    large: {seconds: 30, output_mb: 128, memory_mb: 512}
    slow: {seconds: 1800, output_mb: 128, memory_mb: 3000}
  python:
    call: {seconds: 1, output_mb: 1}
    small: {seconds: 8, output_mb: 32}
    large: {seconds: 30, output_mb: 128, memory_mb: 512}
    slow: {seconds: 3600, output_mb: 128, memory_mb: 6000}
