"""Training the master: playing hands, and fitting its networks to them."""
