"""Report: views of the marks."""
