"""Different Neighbors."""
