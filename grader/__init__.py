"""An auto-grader for the Lights Out assignment. The public surface is the command: see docs/interface.md."""
