"""Every sentence that a student reads: the English by id, and the French in fr.po."""
