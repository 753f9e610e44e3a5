"""What every app uses. Nothing here knows of okey, or of a model."""
