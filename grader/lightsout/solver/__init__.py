"""Solves Lights Out on any board, by linear algebra. It serves the oracle, and `grader solve`."""
