"""What every job of the workflow shares: files, staleness and resources."""
