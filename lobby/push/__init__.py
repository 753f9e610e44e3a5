"""Web Push: the notices that reach a closed tab."""
