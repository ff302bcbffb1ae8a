"""The batch: many submissions, in parallel, with nothing lost."""
