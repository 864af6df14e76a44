"""The default target: both papers as written and as fitted, and the page that answers."""
