"""The fields that the two frameworks' models share. Both frameworks are built on pydantic."""

from dataclasses import fields
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field, PrivateAttr, SecretStr

from groundrule import defaults, prompts
from groundrule.backends.connection import is_url, public
from groundrule.types import Guidance, Options

if TYPE_CHECKING:
    from groundrule.chains.grad import Grad


class GradSettings(BaseModel):
    """See `groundrule.Grad`."""

    model: Any = Field(default=defaults.GENERATOR, exclude=True, repr=False, frozen=True)
    tokenizer: Any = Field(default=None, exclude=True, repr=False, frozen=True)
    graph: Any = Field(default=None, exclude=True, repr=False)
    abstention: str | None = prompts.ABSTENTION
    exact: bool = Field(default=True, frozen=True)
    timeout: float | None = Field(default=None, gt=0)
    max_retries: int | None = Field(default=None, ge=0, frozen=True)
    api_key: SecretStr | None = Field(default=None, exclude=True, repr=False, frozen=True)
    guidance: Guidance = Options.guidance
    alpha: float | None = Field(default=Options.alpha, ge=0)
    max_tokens: int = Field(default=Options.max_tokens, ge=1)
    temperature: float = Field(default=Options.temperature, ge=0)
    stop: list[str] | None = None
    seed: int | None = Options.seed

    _loaders: list[Any] = PrivateAttr(default_factory=list)  # of several threads that add one, the first wins

    @property
    def model_name(self) -> str:
        if hasattr(self.model, "name_or_path"):
            return self.model.name_or_path or f"{type(self.model).__name__} {id(self.model)}"
        return public(self.model) if is_url(self.model) else str(self.model)

    @property
    def options(self) -> dict[str, Any]:
        return {option.name: getattr(self, option.name) for option in fields(Options)} | {"stop": self.stop or ()}

    @property
    def grad(self) -> "Grad":
        """The engine, with the settings as they now stand. The first use loads the model."""
        from groundrule.chains.grad import Grad  # imported late, so that a chain of hosted models loads no torch

        if not self._loaders:
            key = self.api_key.get_secret_value() if self.api_key else None
            limits: dict[str, Any] = {"timeout": self.timeout, "max_retries": self.max_retries}
            self._loaders.append(Grad(self.model, tokenizer=self.tokenizer, exact=self.exact, api_key=key, **limits))
        loaded = self._loaders[0].model
        return Grad(loaded, graph=self.graph, abstention=self.abstention, timeout=self.timeout, **self.options)
