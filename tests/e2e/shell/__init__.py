"""What all games share: commands, windows and input."""
