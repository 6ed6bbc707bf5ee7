import asyncio

import pytest
from support import RECORDS, codes, raises

from claimdown import Policy, Stream, render


def synchronously(stream, chunks, seen):
    seen.extend(stream.patches(chunks))


def asynchronously(stream, chunks, seen):
    async def arriving():
        for chunk in chunks:
            yield chunk

    async def collect():
        async for patch in stream.apatches(arriving()):
            seen.append(patch)

    asyncio.run(collect())


either_way = pytest.mark.parametrize("drain", [synchronously, asynchronously])


@either_way
def test_patches_carry_only_what_changed(drain):
    stream, seen = Stream(), []
    drain(stream, ["Tides are", "", " regular"], seen)
    assert [change["op"] for patch in seen for change in patch.changes] == ["splice", "text"]
    assert "Tides" not in str(seen[1])
    with raises("stream_closed"):
        stream.push("more")


@either_way
def test_a_broken_source_keeps_the_text_and_says_so(drain):
    def chunks():
        yield "**Half a wo"
        raise ConnectionResetError

    stream, seen = Stream(), []
    with pytest.raises(ConnectionResetError):
        drain(stream, chunks(), seen)
    assert "cd-notice" in seen[-1].json
    assert stream.frame().html == render("**Half a wo", ending="failed").html


@either_way
def test_a_rejected_answer_ends_with_the_failure_patch(drain):
    stream, seen = Stream(policy=Policy(on_violation="reject")), []
    with raises("rejected"):
        drain(stream, ["Fine.\n\n", "![x](https://evil.example)\n\n"], seen)
    assert "Fine" in seen[0].json
    assert seen[-1] == stream.failure()
    assert "Fine" not in stream.frame().html


@pytest.mark.parametrize("chunks", [["a\ud83d", "\ude00b"], ["a\ud83d", "b"], ["a\ud83d"]])
def test_a_chunk_may_end_inside_a_surrogate_pair(chunks):
    stream = Stream(to="tree")
    sent = "".join(str(patch.changes) for patch in stream.patches(chunks))
    assert stream.frame().output == render("".join(chunks), to="tree").output
    assert "😀" in sent or "\ufffd" in sent


def test_records_and_verdicts_may_come_late():
    stream = Stream(sources=[], question="Is it 4.9 m?")
    stream.push("High water is 4.9 m [1].\n\n")
    assert "cd-pending" in stream.frame().html
    assert "cd-cite" in stream.set_sources(RECORDS).json
    stream.finish()
    assert stream.frame().advisories == []
    [statement] = stream.frame().statements()
    assert "says otherwise" in stream.set_verdicts({statement["id"]: "contradicted"}).json
    assert not stream.set_sources(RECORDS)


def test_final_sources_leave_nothing_pending():
    stream = Stream(sources=RECORDS, final_sources=True)
    stream.push("It rises [7].\n\n")
    assert codes(stream.frame().findings) == ["unknown_source"]


def test_a_mistake_leaves_the_stream_open():
    stream = Stream()
    with pytest.raises(TypeError, match="chunk"):
        stream.push(None)
    with raises("invalid_input", "ending"):
        stream.finish("stoped")
    with raises("invalid_input", "verdicts"):
        stream.set_verdicts({"id": "maybe"})
    stream.set_sources(RECORDS)
    assert stream.push("Hi")
    with raises("invalid_input", "html or tree"):
        Stream(to="slack")
