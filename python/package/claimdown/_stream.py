"""An answer that arrives in chunks."""

import json
from collections.abc import AsyncGenerator, AsyncIterable, Generator, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, Unpack

from . import _native
from ._answer import Answer, SurfaceOptions, surface_of
from ._error import ClaimdownError
from ._settings import PolicyLike, SourcesLike, Verdicts, policy_of, sources_of, verdicts_json
from ._types import Ending
from ._values import expect, optional, response_json, wrong_type


@dataclass(frozen=True, slots=True)
class Patch:
    """What takes a page from one frame to the next. It is false if nothing has changed."""

    json: str = field(repr=False)
    """One line, for the page's `applyHtmlPatch`."""

    @property
    def changes(self) -> list[dict[str, Any]]:
        return list(json.loads(self.json))

    def __bool__(self) -> bool:
        return self.json != "[]"

    def __str__(self) -> str:
        return self.json


class Stream:
    """Every frame is as safe as a finished answer, and the last is what `render` gives.

    The arguments are those of `render`. Patches change the DOM, or with `to="tree"` the tree.
    With `final_sources`, no record can arrive later, so an unknown marker is never pending.
    """

    def __init__(
        self,
        *,
        policy: PolicyLike | None = None,
        sources: SourcesLike | None = None,
        question: str | None = None,
        from_: str = "markdown",
        to: Literal["html", "tree"] = "html",
        final_sources: bool = False,
        **options: Unpack[SurfaceOptions],
    ) -> None:
        if expect(to, str, "to") not in ("html", "tree"):
            raise ClaimdownError("invalid_input", "a stream's `to` must be html or tree")
        self._from, self._to = expect(from_, str, "from_"), to
        self._sources = sources_of(sources, question)
        self._question = question
        self._verdicts: str | None = None
        self._half_pair = ""
        self._native = _native.Stream(
            from_,
            policy_of(policy),
            self._sources,
            surface_of(to, options),
            expect(final_sources, bool, "final_sources"),
        )

    def patches(self, chunks: Iterable[object]) -> Generator[Patch, None, None]:
        """Pushes every chunk and finishes, and yields each patch that changes something.

        After any error it first yields the patch that tells the reader, and then raises it. If the
        error came from `chunks`, what had arrived stays on the page.
        """
        if not isinstance(chunks, Iterable):
            raise wrong_type(chunks, "chunks", "an iterable")
        try:
            for chunk in chunks:
                if patch := self.push(chunk):
                    yield patch
            if patch := self.finish():
                yield patch
        except Exception:
            yield self._last_patch()
            raise

    async def apatches(self, chunks: AsyncIterable[object]) -> AsyncGenerator[Patch, None]:
        """As `patches`, for chunks that arrive asynchronously."""
        if not isinstance(chunks, AsyncIterable):
            raise wrong_type(chunks, "chunks", "an async iterable")
        try:
            async for chunk in chunks:
                if patch := self.push(chunk):
                    yield patch
            if patch := self.finish():
                yield patch
        except Exception:
            yield self._last_patch()
            raise

    def push(self, chunk: object) -> Patch:
        """Adds text, bytes that may end inside a character, or one event of a provider's SDK."""
        if isinstance(chunk, bytes | bytearray | memoryview):
            return Patch(self._native.push_bytes(bytes(chunk)))
        if not isinstance(chunk, str):
            chunk = response_json(chunk, self._from, "chunk") + "\n"
        # A server may split a character between two JSON strings.
        text, self._half_pair = self._half_pair + chunk, ""
        if "\ud800" <= text[-1:] <= "\udbff":
            text, self._half_pair = text[:-1], text[-1]
        return Patch(self._native.push_text(text))

    def finish(self, ending: Ending | None = None) -> Patch:
        """Shows whatever was held back; with an `ending`, the last clean frame and a notice."""
        if optional(ending, str, "ending") is None and self._half_pair:
            lone, self._half_pair = self._half_pair, ""
            patches = [self._native.push_text(lone), self._native.finish(None)]
            return Patch(json.dumps([change for it in patches for change in json.loads(it)]))
        return Patch(self._native.finish(ending))

    def set_sources(self, sources: SourcesLike) -> Patch:
        """Replaces the records, before or after the end. The question and the verdicts stay."""
        return self._update(sources_of(sources, self._question), self._verdicts)

    def set_verdicts(self, verdicts: Verdicts) -> Patch:
        """Replaces your verifier's verdicts, before or after the end."""
        return self._update(self._sources, verdicts_json(verdicts))

    def frame(self) -> Answer:
        """The answer as it stands."""
        return Answer(self._native.frame(), self._to)

    def failure(self) -> Patch | None:
        """After an error: the patch that replaces all that was shown with a notice."""
        patch = self._native.failure()
        return None if patch is None else Patch(patch)

    def _update(self, sources: _native.Sources, verdicts: str | None) -> Patch:
        judged = sources.for_answer(None, verdicts)
        self._sources, self._verdicts = sources, verdicts
        return Patch(self._native.set_sources(judged))

    def _last_patch(self) -> Patch:
        try:
            return self.finish("failed")
        except ClaimdownError:
            return self.failure() or Patch("[]")
