"""Tasks 1 and 2 of Lin et al. (2020)."""
