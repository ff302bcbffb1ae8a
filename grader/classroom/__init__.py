"""A whole class in its --out folder: what `grade`, `review` and `published` share."""
