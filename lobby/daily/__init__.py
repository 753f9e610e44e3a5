"""The daily deal: one hand, the same for everyone on one day."""
