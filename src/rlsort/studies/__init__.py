"""One folder per study. A module that a rule runs ends with its `stage` function."""
