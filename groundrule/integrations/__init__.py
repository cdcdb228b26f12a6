"""Adapters for the frameworks. They only translate."""

from importlib.util import find_spec


def require(module: str, extra: str) -> None:
    try:
        found = find_spec(module)
    except ModuleNotFoundError:
        found = None
    if found is None:
        raise ImportError(f'{module} is missing. Install the "{extra}" extra: pip install ".[{extra}]" in a clone.')
