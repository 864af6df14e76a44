"""`python -m benchmarks`: rlsort and its peers, side by side."""
