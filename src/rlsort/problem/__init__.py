"""The sorting problem: lists, swaps, rewards and the classical sorts."""
