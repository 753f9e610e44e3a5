from config import released  # noqa: F401 - keeps released import paths alive
