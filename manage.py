#!/usr/bin/env python3
"""The `mini101` command, for use in a clone."""

from config.cli import main

if __name__ == "__main__":
    main()
