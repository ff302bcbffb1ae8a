"""Intake: from whatever was handed in to plain text in memory. Nothing is ever unpacked to disk."""
