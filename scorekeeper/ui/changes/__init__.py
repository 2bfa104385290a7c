"""Changes: the questions that wait for an answer, who changed what and when, and undoing any of it."""
