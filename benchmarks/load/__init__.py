"""The load benchmark: mini101 and boardgame.io under the same moves. See docs/performance.md."""
