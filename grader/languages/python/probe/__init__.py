"""The probe for Python. These files run in the sandbox, with the standard library alone."""
