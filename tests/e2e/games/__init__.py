"""Each game through its own windows."""
