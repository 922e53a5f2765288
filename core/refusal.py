"""The error for input that is refused, with a message for the user."""


class Refusal(Exception):  # noqa: N818
    """Names a sentence under [refusal] in assets/text, and the values that fill it."""

    def __init__(self, key: str, **details: object) -> None:
        super().__init__(key, details)
        self.key = key
        self.details = details


class EstimatorError(Refusal):
    """The user's own estimator raised an exception, or returned what cannot be used."""
