"""Runs the cases, finds the cause of each failure by experiment, and says what it is charged to."""
