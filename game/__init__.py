import config.released  # noqa: F401 - keeps released import paths alive
