"""What players are told of tiles, refusals and hints, in their own language."""
