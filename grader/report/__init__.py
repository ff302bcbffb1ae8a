"""Everything that shows the marks: the teams' reports, the class page, the CSV files and the terminal's text."""
