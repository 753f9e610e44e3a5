"""Sockets, who may open one, and the topics on which processes tell each other of changes."""
