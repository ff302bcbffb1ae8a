"""What is asked, what it is worth, and what grading yields. It imports no stage."""
