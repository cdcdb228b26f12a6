"""The fields that the two frameworks' models share. Both frameworks are built on pydantic."""

from dataclasses import fields
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field, PrivateAttr

from groundrule import defaults, prompts
from groundrule.types import Guidance, Options

if TYPE_CHECKING:
    from groundrule.chains.grad import Grad


class GradSettings(BaseModel):
    """See `groundrule.Grad`."""

    model: Any = Field(default=defaults.GENERATOR, exclude=True, repr=False, frozen=True)
    tokenizer: Any = Field(default=None, exclude=True, repr=False, frozen=True)
    graph: Any = Field(default=None, exclude=True, repr=False)
    abstention: str | None = prompts.ABSTENTION
    guidance: Guidance = Options.guidance
    alpha: float | None = Field(default=Options.alpha, ge=0)
    max_tokens: int = Field(default=Options.max_tokens, ge=1)
    temperature: float = Field(default=Options.temperature, ge=0)
    stop: list[str] | None = None
    seed: int | None = Options.seed

    _loaded: Any = PrivateAttr(default=None)

    @property
    def model_name(self) -> str:
        if hasattr(self.model, "name_or_path"):
            return self.model.name_or_path or f"{type(self.model).__name__} {id(self.model)}"
        return str(self.model)

    @property
    def options(self) -> dict[str, Any]:
        return {option.name: getattr(self, option.name) for option in fields(Options)} | {"stop": self.stop or ()}

    @property
    def grad(self) -> "Grad":
        """The engine, with the settings as they now stand. The first use loads the model."""
        from groundrule.chains.grad import Grad  # imported late, so that a chain of hosted models loads no torch
        from groundrule.decoding.model import load_model

        if self._loaded is None:
            self._loaded = load_model(self.model, self.tokenizer)
        return Grad(self._loaded, graph=self.graph, abstention=self.abstention, **self.options)
