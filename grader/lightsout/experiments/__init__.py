"""Finds the cause of a failure as a person would: puts in a method that works, and sees whether the failure goes."""
