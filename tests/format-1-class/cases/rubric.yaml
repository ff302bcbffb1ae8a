# What the assignment is worth, and the limits it runs under. See docs/writing-cases.md.
format: 1

# Work in any other language is flagged.
languages: [java, python]

# A topic's marks are divided among its cases, by their shares.
parts:
  1:
    total: 70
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
      queue: 5
      solve: 8
      algorithm: 3
      main: 6
      format: 3
  2:
    total: 30
    topics:
      still-possible: 10
      purity: 5
      solve: 6
      algorithm: 5
      scale: 4
  3:
    total: 10
    topics:
      finish: 4
      solve: 2
      algorithm: 2
      scale: 2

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
