"""Mark: from outcomes to marks, and from marks to people. Nothing here runs student code."""
