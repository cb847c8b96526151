"""parlour-chat and its connection."""
