"""Duels, rooms and guests on real servers."""
