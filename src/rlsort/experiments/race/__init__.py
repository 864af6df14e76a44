"""The race: what it costs any agent to reach a fixed level."""
