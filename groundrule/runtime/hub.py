"""Loading from Hugging Face, which isn't asked again about a model that is already here."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from huggingface_hub import try_to_load_from_cache
from transformers.utils import CONFIG_NAME

from groundrule import cache_folder
from groundrule.errors import GroundruleError

_NEWEST = "main"


def pretrained[T](load: Callable[..., T], name: str, **options: Any) -> T:
    """Call a Hugging Face loader with remote code off, and name the model if it fails.

    It runs offline only once it has succeeded, since it would take a missing file for one that the model lacks.
    """
    options |= {"revision": downloaded_revision(name), "trust_remote_code": False}
    with suppress(*cache_folder.UNUSABLE):
        if cache_folder.path(_receipt(load, name)).exists():
            return load(name, local_files_only=True, **options)
    try:
        loaded = load(name, **options)
    except (OSError, ValueError) as error:
        cause = str(error).strip().splitlines()[0]
        raise GroundruleError(f"can't load the model {name!r}: {cause}") from error
    if downloaded_revision(name) != _NEWEST:
        cache_folder.write(_receipt(load, name), b"")
    return loaded


def downloaded_revision(name: str) -> str:
    """The commit of a model that is here. A file that is asked for by commit, and is here, needs no request."""
    config = downloaded_file(name, CONFIG_NAME)
    if config is None:
        return _NEWEST
    return config.parent.name


def downloaded_file(name: str, file_name: str) -> Path | None:
    """None too if `name` is a folder, or no name that the hub could have."""
    if Path(name).is_dir():
        return None
    with suppress(ValueError):
        path = try_to_load_from_cache(name, file_name)
        if isinstance(path, str):
            return Path(path)
    return None


def _receipt(load: Callable[..., object], name: str) -> str:
    """The file that says that this loader has fetched all that it needs of this download."""
    config = downloaded_file(name, CONFIG_NAME)
    download = config and (config, config.lstat().st_mtime_ns)
    return "downloads/" + hashlib.sha256(repr((load.__qualname__, download)).encode()).hexdigest()
