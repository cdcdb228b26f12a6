"""An instruction-tuned T5 model as a scorer of questions with two answers."""

from collections.abc import Sequence

import torch
from transformers import AutoModelForSeq2SeqLM

from groundrule.runtime.loading import load_network, load_tokenizer, plain_codec, shared, tune

_BATCH_TOKENS = 1024
_ANSWERS = (("yes", "Yes", "A"), ("no", "No", "B"))


class TwoWayModel:
    def __init__(self, name: str) -> None:
        self._network = tune(load_network(AutoModelForSeq2SeqLM, name), exact=False)
        for path, layer in self._network.named_modules():
            if path.endswith(".wo") and not isinstance(layer, torch.nn.Linear):
                layer.weight = None  # T5 reads it only for its dtype, which would unpack it
        self._codec = plain_codec(load_tokenizer(name))
        self._codec.encode_special_tokens = True
        self._first, self._second = ([self._codec.encode(word).ids[0] for word in words] for words in _ANSWERS)

    def log_odds(self, questions: Sequence[str]) -> list[float]:
        """Of "yes" against "no", or of "A" against "B". T5's positions are relative, so no question has to be cut."""
        ids = [self._codec.encode(question).ids for question in questions]
        waiting = sorted(range(len(ids)), key=lambda at: -len(ids[at]))
        scores: dict[int, float] = {}
        while waiting:
            size = max(_BATCH_TOKENS // len(ids[waiting[0]]), 1)
            batch, waiting = waiting[:size], waiting[size:]
            scores.update(zip(batch, self._run([ids[at] for at in batch]), strict=True))
        return [scores[at] for at in range(len(ids))]

    @torch.inference_mode()
    def _run(self, rows: list[list[int]]) -> list[float]:
        config, device = self._network.config, self._network.device
        ids = torch.tensor([row + [config.pad_token_id] * (len(rows[0]) - len(row)) for row in rows], device=device)
        start = torch.full((len(rows), 1), config.decoder_start_token_id, device=device)
        mask = ids != config.pad_token_id
        logits = self._network(ids, attention_mask=mask, decoder_input_ids=start, use_cache=False).logits[:, 0].float()
        odds: torch.Tensor = logits[:, self._first].logsumexp(1) - logits[:, self._second].logsumexp(1)
        if not odds.isfinite().all():
            raise FloatingPointError("the judge's model gave a score that isn't finite")
        return odds.tolist()


load_two_way = shared(TwoWayModel)
