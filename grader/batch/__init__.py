"""Grades many submissions in parallel, and keeps the results in the --out folder from one run to the next."""
