"""Sockets, links and limits. Nothing here knows about cards."""
