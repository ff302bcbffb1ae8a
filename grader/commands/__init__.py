"""Every entry point. Each command is imported only when it is run."""
