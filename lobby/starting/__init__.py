"""Starting without the owner's button, or without four people."""
