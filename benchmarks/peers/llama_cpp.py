"""llama.cpp's server and Ollama on loopback, over a quantized copy of SmolLM2 or granite."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import gguf
import loopback
import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file

CONTEXT = 4096
GRANITE_TEMPLATE = '''TEMPLATE """{{ range .Messages }}<|start_of_role|>{{ .Role }}<|end_of_role|>{{ .Content }}\
<|end_of_text|>
{{ end }}<|start_of_role|>assistant<|end_of_role|>"""
'''


def convert(model: str, file: Path, kind: str) -> None:
    """conda-forge's package has no converter, so this is the part of one that these two need."""
    folder = Path(snapshot_download(model, allow_patterns=["*.json", "*.safetensors"]))
    config = json.loads((folder / "config.json").read_text())
    writer = gguf.GGUFWriter(file, config["model_type"])
    is_granite = config["model_type"] == "granite"
    if is_granite:
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    tokenizer = json.loads((folder / "tokenizer.json").read_text())
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | special
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("refact" if is_granite else "smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)
    writer.add_add_bos_token(False)

    names, size = (
        gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"]),
        gguf.GGMLQuantizationType,
    )
    half = config["hidden_size"] // config["num_attention_heads"] // 2
    weights = {}
    for shard in folder.glob("*.safetensors"):
        weights |= load_file(shard)
    for name, weight in weights.items():
        if name.endswith(("q_proj.weight", "k_proj.weight")):  # llama.cpp rotates neighbours, not halves
            weight = weight.unflatten(0, (-1, 2, half)).transpose(1, 2).flatten(0, 2)
        stored_as = size[kind] if weight.ndim == 2 else size.F32
        data = gguf.quantize(weight.float().numpy(), stored_as)
        writer.add_tensor(names.get_name(name, (".weight",)), data, raw_dtype=stored_as)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def converted(model: str, folder: Path, kind: str, quantizer: Path = Path("llama-quantize")) -> Path:
    file = folder / f"{Path(model).name}-{kind.lower()}.gguf"
    if file.exists():
        return file
    folder.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(".part")
    if kind in ("F16", "Q8_0"):
        convert(model, draft, kind)
    else:
        subprocess.run([quantizer, converted(model, folder, "F16"), draft, kind], check=True, capture_output=True)
    return draft.rename(file)


@contextmanager
def serve(program: Path, model: str, folder: Path, *options: object, kind: str = "Q8_0") -> Iterator[str]:
    file = converted(model, folder, kind, Path(program).with_name("llama-quantize"))
    port = loopback.free_port()
    command = [program, "-m", file, "--host", "127.0.0.1", "--port", port, "-t", torch.get_num_threads(), "--offline"]
    with loopback.server([*command, *options], port, folder / "llama.log") as url:
        yield url


@contextmanager
def serve_with_ollama(program: Path, model: str, folder: Path, kind: str = "Q8_0") -> Iterator[str]:
    """Ollama's models and keys stay in `folder`, and nothing is pulled."""
    template = GRANITE_TEMPLATE if "granite" in model else ""
    file = converted(model, folder, kind).resolve()
    folder = folder / f"ollama-{kind}"
    folder.mkdir(exist_ok=True)
    (folder / "Modelfile").write_text(f"FROM {file}\n{template}")
    port = loopback.free_port()
    private = {"OLLAMA_HOST": f"127.0.0.1:{port}", "OLLAMA_NO_CLOUD": "1", "HOME": str(folder.resolve())}
    private["OLLAMA_KEEP_ALIVE"] = "-1"  # or a wait for its turn would unload the model
    with loopback.server([program, "serve"], port, folder / "ollama.log", "api/version", **private) as url:
        subprocess.run([program, "create", "local", "-f", folder / "Modelfile"], env=os.environ | private, check=True)
        yield url
