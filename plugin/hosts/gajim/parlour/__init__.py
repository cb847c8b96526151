"""Parlour's adapter for Gajim 1.7 and 2.x. Gajim's loader wants nothing here but the class."""

from .plugin import ParlourPlugin

__all__ = ["ParlourPlugin"]
