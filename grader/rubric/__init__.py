"""The rubric and the cases: what is asked, and what it is worth."""
