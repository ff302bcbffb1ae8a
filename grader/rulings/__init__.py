"""What the staff have decided: its schema, its file, what each ruling was made on, and when one is in doubt."""
