"""From a student's facts, the decisions and the policy to a gradebook's cells.

`standing_of` is the one function that does it. Nothing here reads or writes a file.
"""
