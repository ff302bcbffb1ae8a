"""Makes a plain exercise out of its solution, and proves it. docs/exercises.md is the manual.

1. read_java.py or read_python.py finds what the solution offers, and declares it as assignment.yaml does.
2. arguments.py draws inputs, from the types, the staff's inputs.yaml, and the clues in the solution's source.
3. explore.py tries them on the solution, to learn which are legal and what each method does.
4. trials.py and sharing.py add the calls that look at the result, and record.py notes the solution's answers.
5. topics.py groups those into cases, and case_files.py writes them as YAML.
6. merge.py keeps what the staff have edited since the last time.
"""
