"""The errors that name a cause in the caller's input."""


class GroundruleError(ValueError):
    """An input, option, file or model that can't be used. The message says which, and why."""


class PromptTooLongError(GroundruleError):
    """The prompt doesn't fit the model's window, even with no evidence in it."""
