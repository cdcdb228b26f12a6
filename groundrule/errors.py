"""The errors that name a cause in the caller's input."""


class GroundruleError(ValueError):
    """An input, option, file or model that can't be used. The message says which, and why."""


class PromptTooLongError(GroundruleError):
    """The prompt doesn't fit the model's window, even with no evidence in it."""


class ServerError(GroundruleError):
    """A model's server failed. `cause` quotes nothing that the server said, so it can be shown to an end user."""

    def __init__(self, cause: str, detail: str = "", status: int | None = None) -> None:
        super().__init__(f"{cause}: {detail}" if detail else cause)
        self.cause, self.status = cause, status


class UnguidedError(ServerError):
    """A vLLM server works, but doesn't apply the guidance."""
