"""The shapes of the JSON that Rust gives, which is the same in every interface."""

from typing import Any, Literal, NotRequired, TypedDict

Ending = Literal["stopped", "cut_off", "declined", "failed"]
Verdict = Literal["supported", "contradicted", "not_found"]


class Finding(TypedDict):
    """A finding or an advisory. Its range counts UTF-8 bytes of the answer. Safe to log."""

    code: str
    start: int
    end: int
    reason: NotRequired[str]
    source: NotRequired[str]


class Diagnostic(TypedDict):
    """Model text that was withheld."""

    code: str
    start: int
    end: int
    detail: str


class Passage(TypedDict):
    start: int
    end: int
    text: str


class StatementSource(TypedDict):
    id: str
    passages: list[Passage]


class Statement(TypedDict):
    """Cited words, with the closest passages of each record. Keep it out of logs."""

    id: str
    text: str
    sources: list[StatementSource]


class Decision(TypedDict):
    """The gate's decision on one call. Execute its `arguments`, never the call's own."""

    decision: Literal["allow", "hold", "reject"]
    rule: str
    call: int
    tool: str | None
    arguments: dict[str, Any] | None
    clamped: list[dict[str, Any]]
    revision: str | None
    approval: str | None
    message: str
    audit: dict[str, Any]
