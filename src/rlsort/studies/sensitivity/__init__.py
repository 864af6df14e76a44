"""Both papers under other readings of what they leave unsaid."""
