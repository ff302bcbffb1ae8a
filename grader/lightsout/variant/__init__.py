"""Writes another term's assignment: its cases, reference and catalogue, and what changes in its handout."""
