"""Loading a model from weights that are read into memory, where transformers would map the file.

A mapped file stays resident, whole, beside its packed copy. Tensors that were read are freed one
by one as they are packed. transformers' `disable_mmap` doesn't help: it holds each file twice.
"""

import copy
import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from transformers import AutoConfig, GenerationConfig
from transformers.utils import CONFIG_NAME, SAFE_WEIGHTS_INDEX_NAME, SAFE_WEIGHTS_NAME
from transformers.utils.hub import cached_file
from transformers.utils.import_utils import is_peft_available
from transformers.utils.peft_utils import find_adapter_config_file

from groundrule.runtime.hub import downloaded_file, downloaded_revision

# A config with one of these has weights that only transformers knows how to find or to read.
_SPECIAL_SETTINGS = ("quantization_config", "transformers_weights", "extra_files")
_CHECKED_VALUES = 256


class Checkpoint:
    """A model's config and its plain safetensors files. Anything else raises OSError or ValueError.

    Args:
        auto_class: An auto class, or a model's own class.
        name: A hub name or a folder.
    """

    def __init__(self, auto_class: Any, name: str) -> None:
        self._name = name
        self._revision = downloaded_revision(name)
        self.config = AutoConfig.from_pretrained(name, revision=self._revision, trust_remote_code=False)
        for setting in _SPECIAL_SETTINGS:
            if getattr(self.config, setting, None):
                raise ValueError(f"its config has {setting}")
        if is_peft_available() and find_adapter_config_file(name, revision=self._revision):
            raise ValueError("it has an adapter")
        self.files = self._find_files()
        self._model_class = _model_class(auto_class, self.config)
        if self._model_class.config_class is type(self.config.get_text_config()):
            self.config = self.config.get_text_config()  # the text half of a multimodal model

    @property
    def location(self) -> str:
        """The hub name or the folder's whole path."""
        if Path(self._name).is_dir():
            return str(Path(self._name).resolve())
        return self._name

    def read(self, key: str) -> torch.Tensor:
        for path in self.files:
            with safe_open(path, framework="pt", backend="pread") as file:
                if key in file.offset_keys():
                    tensor: torch.Tensor = file.get_tensor(key)
                    return tensor
        raise ValueError(f"it has no weight named {key}")

    def load(self, *, mapped: bool = False, **options: Any) -> Any:
        """The model, in its own precision. If it is `mapped`, a weight is read only once it is used."""
        network = self._model_class.from_pretrained(
            None,
            config=self.config,
            state_dict=self._read_weights("mmap" if mapped else "pread"),
            dtype="auto",
            **options,
        )
        network.name_or_path = self._name
        network.config.name_or_path = self._name
        if network.can_generate():
            network.generation_config = self._generation_config()
        return network

    def _find_files(self) -> list[str]:
        if not downloaded_file(self._name, SAFE_WEIGHTS_INDEX_NAME):
            with suppress(OSError):
                return [self._fetch(SAFE_WEIGHTS_NAME)]
        index = json.loads(Path(self._fetch(SAFE_WEIGHTS_INDEX_NAME)).read_text("utf-8"))
        shards = sorted(set(index["weight_map"].values()))
        return [self._fetch(shard) for shard in shards]

    def _fetch(self, file_name: str) -> str:
        path = cached_file(self._name, file_name, revision=self._revision)
        if path is None:
            raise FileNotFoundError(f"it has no {file_name}")
        return path

    def _read_weights(self, backend: str) -> dict[str, torch.Tensor]:
        weights = {}
        for path in self.files:
            with safe_open(path, framework="pt", backend=backend) as file:
                for key in file.offset_keys():
                    weights[key] = file.get_tensor(key)
        return weights

    def _generation_config(self) -> Any:
        try:
            return GenerationConfig.from_pretrained(self._name, revision=self._revision)
        except OSError:  # older models keep these settings in the main config
            settings = json.loads(Path(self._fetch(CONFIG_NAME)).read_text("utf-8"))
            return GenerationConfig.from_model_config(settings)


def checksum(network: Any) -> int:
    """Tells a model's weights from all others, a fine-tuned copy's included. Only the start of each weight is read."""
    starts = [weight.detach().flatten()[:_CHECKED_VALUES] for weight in network.parameters() if not weight.is_meta]
    values = torch.cat([start.to("cpu", torch.bfloat16) for start in starts])
    return zlib.crc32(values.view(torch.uint8).numpy().tobytes())


def _model_class(auto_class: Any, config: Any) -> Any:
    """The class that an auto class picks. Only that one can load weights with no name."""
    if not hasattr(auto_class, "from_config"):
        return auto_class
    with torch.device("meta"):
        return type(auto_class.from_config(copy.deepcopy(config), trust_remote_code=False))
