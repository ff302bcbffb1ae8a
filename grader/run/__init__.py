"""Run: student code in another process, contained and measured."""
