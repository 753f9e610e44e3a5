"""What runs on a serving process's event loop: sockets, matches in memory, clocks and bots."""
