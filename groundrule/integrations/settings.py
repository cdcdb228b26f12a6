"""The fields that the two frameworks' models share. Both frameworks are built on pydantic."""

from dataclasses import fields
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, PrivateAttr, SecretStr

from groundrule import defaults, prompts
from groundrule.backends.base import Backend
from groundrule.backends.connection import public
from groundrule.chains.grad import Grad
from groundrule.evidence.entailment import EntailmentVerifier
from groundrule.evidence.reader import ExtractiveReader
from groundrule.evidence.reranker import CrossEncoderReranker
from groundrule.files import is_url
from groundrule.types import Guidance, Options


class GradSettings(BaseModel):
    """The parameters of `groundrule.Grad`, as fields."""

    model: Any = Field(default=defaults.GENERATOR, exclude=True, repr=False, frozen=True)
    tokenizer: Any = Field(default=None, exclude=True, repr=False, frozen=True)
    graph: Any = Field(default=None, exclude=True, repr=False)
    abstention: str | None = prompts.ABSTENTION
    reranker: Any = Field(default=CrossEncoderReranker(), exclude=True, repr=False)
    reader: Any = Field(default=ExtractiveReader(), exclude=True, repr=False)
    verifier: Any = Field(default=EntailmentVerifier(), exclude=True, repr=False)
    exact: bool = Field(default=False, frozen=True)
    timeout: float | None = Field(default=None, gt=0)
    max_retries: int | None = Field(default=None, ge=0, frozen=True)
    api_key: SecretStr | None = Field(default=None, exclude=True, repr=False, frozen=True)
    guidance: Guidance = Options.guidance
    alpha: float | None = Field(default=Options.alpha, ge=0)
    max_tokens: int = Field(default=Options.max_tokens, ge=1)
    temperature: float = Field(default=Options.temperature, ge=0)
    stop: list[str] | None = None
    seed: int | None = Options.seed

    _backends: list[Backend] = PrivateAttr(default_factory=list)  # of several threads that add one, the first wins

    @property
    def model_name(self) -> str:
        if is_url(self.model):
            return public(self.model)
        if isinstance(self.model, str | Path):
            return str(self.model)
        for attribute in ("name_or_path", "model_name", "model"):
            name = vars(self.model).get(attribute)
            if name and isinstance(name, str):
                return name
        return f"{type(self.model).__name__} {id(self.model)}"

    @property
    def options(self) -> dict[str, Any]:
        options = {option.name: getattr(self, option.name) for option in fields(Options)}
        return options | {"stop": self.stop or ()}

    @property
    def stage_settings(self) -> dict[str, Any]:
        """What else decides an answer, besides the model and the options."""
        return {name: getattr(self, name) for name in ("graph", "abstention", "reranker", "reader", "verifier")}

    @property
    def grad(self) -> Grad:
        """The engine, with the settings as they now stand."""
        if not self._backends:
            self._backends.append(self._new_backend())
        return Grad(self._backends[0], timeout=self.timeout, **self.stage_settings, **self.options)

    def _new_backend(self) -> Backend:
        key = None
        if self.api_key:
            key = self.api_key.get_secret_value()
        grad = Grad(
            self.model,
            tokenizer=self.tokenizer,
            exact=self.exact,
            timeout=self.timeout,
            max_retries=self.max_retries,
            api_key=key,
        )
        return grad.pipeline.backend
