"""The pair table: a learner for lists too long for a Q-table. See docs/moves.md."""
