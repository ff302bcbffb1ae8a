"""From a record to marks and findings. Nothing here runs student code."""
