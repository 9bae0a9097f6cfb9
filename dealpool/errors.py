"""Every error that dealpool raises on purpose. Each message is one sentence for the user."""

import re

_LONGEST_QUOTE = 40
_PASSWORD = re.compile(
    r"""
    (?<!\S) ( [^\s:]*+ (?: :[/\\]++ [^\s:@/]*+ )?+ : ) \S+ (?=@)  # user:...@, after any scheme
    | (password \s*+ = \s*+) (?: ' (?: [^'\\] | \\. )*+ '? | [^&\s]+ )
    """,
    re.VERBOSE,
)


class DealpoolError(Exception):
    """The base of all the errors below."""


class InputError(DealpoolError, ValueError):
    """An argument or a file is wrong, such as a deal of 51 cards or an unknown level."""


class IllegalMoveError(InputError):
    """A move can be read, but the rules refuse it."""

    def __init__(self, position: int, move: str, rule: str, code: str) -> None:
        super().__init__(position, move, rule, code)
        self.position = position
        """Where the move stands in its line, counting from 1."""
        self.move = move
        self.rule = rule
        self.code = code
        """A stable word for the rule that is broken. `rule` says it in a sentence."""

    def __str__(self) -> str:
        return f"Move {self.position} ({self.move}) is illegal: {self.rule}."


class UnsupportedError(DealpoolError):
    """The request makes sense, but not for this game, engine or installation."""


class NotFoundError(DealpoolError, LookupError):
    """The pool has no deal that answers the request."""


class PoolError(DealpoolError):
    """The pool cannot be used: it is missing, damaged, too new, full or out of reach."""


class ReadOnlyPoolError(PoolError):
    """The pool can be read, but the request has to write to it."""


class BusyPoolError(PoolError):
    """Another writer kept its turn for longer than this one could wait."""


class WorkerError(DealpoolError):
    """Worker processes keep dying, or their cluster is out of reach."""


class MissingExtraError(UnsupportedError):
    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(feature, extra)

    def __str__(self) -> str:
        feature, extra = self.args
        return (
            f"{feature} needs the {extra} extra; "
            f'install it by running pip install ".[{extra}]" in a clone of dealpool.'
        )


def without_passwords(text: str) -> str:
    """A mistyped command may put a pool's address into any message."""
    return _PASSWORD.sub(r"\1\2***", text)


def quote(text: object) -> str:
    """Show a user's text in a message: short, on one line, with control characters escaped."""
    shown = without_passwords(str(text))  # first, since the cut may take the @ away
    return repr(shown if len(shown) <= _LONGEST_QUOTE else shown[:_LONGEST_QUOTE] + "...")
