"""parlour-bot."""
