"""What a student sees of a run, and the checker for their own code."""
