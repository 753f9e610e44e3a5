"""What a player must hear of wherever they are: their seat, its start, its loss, a rematch."""
