"""Works out whose work each upload is, which upload counts for each team, and which teams' code is alike."""
