"""Reads, checks and edits rulings: the staff's decisions, such as an extension or a mark given by hand."""
