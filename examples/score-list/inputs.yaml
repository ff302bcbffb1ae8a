# What `grader new` cannot learn from the solution. After a change here, run it again on this folder.
format: 1

# Calls with legal inputs, one on each line. Inputs are then drawn to be like them: if every list is sorted, or has no
# repeats, so are those that are drawn.
#
#   examples: |
#     search(3, [1, 5, 10])
#     main() typing "2\n7\n"
examples:

# Or a few lines of Python that set each parameter. They have all of the module random, and `size` goes from 0 to 8.
#
#   draw:
#     search: |
#       x = randint(-5, 12)
#       seq = sorted(choices(range(10), k=size))
draw:

# Functions, methods or classes that students are not asked for.
leave_out: []

# Files of the solution that students are handed.
given: []

# Names that students may not use, such as sorted or ArrayList.
banned: []
