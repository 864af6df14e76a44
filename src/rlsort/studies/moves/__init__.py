"""Other moves: where the papers' claims end, and how well the pair table sorts."""
