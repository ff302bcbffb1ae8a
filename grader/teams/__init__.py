"""Whose work it is: credit, attempts and similarity."""
