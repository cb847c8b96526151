"""Parlour in Gajim, Pidgin and Profanity."""
