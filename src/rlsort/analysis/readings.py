"""The readings of a paper, by the names that metrics and pages give them."""

WRITTEN, FITTED, PUBLISHED = "as written", "fitted", "published"
