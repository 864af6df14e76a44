"""`rlsort sort`: watch a table or network sort a list, with the reason for each swap."""
