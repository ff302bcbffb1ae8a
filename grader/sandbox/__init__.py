"""Runs student code in another process, where it can do no harm, and holds it to limits on time, memory and output.

probe.py is the way in. It talks through channel.py to a process that sandbox.py starts and child.py watches.
"""
