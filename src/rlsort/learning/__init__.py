"""Q-tables, RL_Sort, the n! sweep and transfer."""
