"""Ways to see what a team's code does. Nothing here gives a verdict."""
