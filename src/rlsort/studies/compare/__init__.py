"""Any settings, side by side, on the same lists and seeds."""
