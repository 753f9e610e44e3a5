"""Tables and seats: opening, sitting, leaving, the start, quick play and rematches."""
