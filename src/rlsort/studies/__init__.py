"""A folder for each target: what it runs, and its tables, figures, claims and page."""
