// What JavaScript passes in is read as it was meant, or refused with a ClaimdownError.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import * as server from "claimdown/server";
import { sourcesJson } from "../dist/esm/engine/json.js";
import { heldCall, seeded } from "./support.js";

const { ClaimdownError, createStream, parse, render, renderHtml } = server;

const cycle = { SECRET: {} };
cycle.SECRET.back = cycle;

test("a value that JSON would lose or cannot write is refused, and not echoed", () => {
  const { gate, run, request } = heldCall();
  const withSources = (sources) => () => parse("a", { sources });
  const withPolicy = (policy) => () => parse("a", { policy });
  const refusals = {
    invalid_policy: [
      ...[Promise.resolve({}), new Map(), new Set(), () => ({}), Symbol(), 1n, true, cycle].map(withPolicy),
      ...[{ limits: new Map() }, { limits: Promise.resolve({}) }, { links: () => [] }].map(withPolicy),
      () => server.createGate(Promise.resolve({})),
    ],
    invalid_sources: [
      ...[Promise.resolve([]), new Map(), new Set(), [].values(), [Promise.resolve({})]].map(withSources),
      ...[[{ id: 1n, title: "a" }], [{ id: 1, title: "a", data: cycle }]].map(withSources),
      () => createStream().setSources(new Map()),
      () => server.prompt(Promise.resolve([])),
    ],
    invalid_input: [
      ...[null, "html", Promise.resolve({}), new Map()].map((options) => () => parse("a", options)),
      ...[undefined, 1, {}, [97], new Uint16Array(1)].map((chunk) => () => createStream().push(chunk)),
      () => parse(Promise.resolve("a")),
      () => parse("a", { from: Symbol() }),
      () => createStream({ to: "slack" }),
      () => render("a", { to: "terminal", width: 1n }),
      () => server.prompt([], new Map()),
      () => server.withHandles([], 1),
      () => gate.decide(run, { ...request, arguments: cycle }),
      () => gate.decide(run, { ...request, bound: new Map() }),
      () => gate.decide(undefined, request),
      () => gate.approve(run, "a"),
    ],
  };
  for (const [code, jobs] of Object.entries(refusals))
    jobs.forEach((job, index) => {
      const isRefusal = (it) =>
        it instanceof ClaimdownError && it.code === code && !/SECRET/.test(it.message);
      assert.throws(job, isRefusal, `${code} ${index}`);
    });
});

test("a chunk may be any bytes, from any realm, in a buffer that is used again", () => {
  const stream = createStream({ to: "html" });
  const buffer = Uint8Array.from([120, 97, 120]);
  stream.push(new DataView(buffer.buffer, 1, 1));
  stream.push(buffer.fill(98).buffer);
  stream.push(Buffer.from("c"));
  stream.push(runInNewContext("Uint8Array.of(100)"));
  assert.throws(() => stream.push(1), { code: "invalid_input" });
  assert.throws(() => stream.setSources("["), { code: "invalid_sources" });
  stream.finish();
  assert.match(stream.frame().html, />abbbcd</);
});

test("render gives HTML unless it is told otherwise", () => {
  const { html } = renderHtml("**a**");
  assert.deepEqual([render("**a**").output, render("**a**", { to: "html" }).output], [html, html]);
  assert.match(render("# a", { html: { heading_offset: 2 } }).output, /<h3/);
});

test("remembered sources never go stale, whatever is changed in place", () => {
  const random = seeded(1);
  const pick = (list) => list[random(list.length)];
  const fresh = () => pick([1, "1", "", null, undefined, true, [], {}, [[]], { a: [] }, new Date(0)]);
  const containers = (it) =>
    typeof it === "object" && it ? [it, ...Object.values(it).flatMap(containers)] : [];
  for (let round = 0; round < 200; round++) {
    const records = [{}, {}];
    for (let step = 0; step < 30; step++) {
      const target = pick(containers(records));
      if (target instanceof Date) target.setTime(random(3));
      else if (Array.isArray(target)) target.splice(random(3), random(2), ...(random(2) ? [fresh()] : []));
      else if (random(3) === 0) delete target[pick(["a", "b"])];
      else target[pick(["a", "b"])] = fresh();
      assert.equal(sourcesJson(records), JSON.stringify(records));
    }
  }
});

test("equal sources are not written as JSON again", (t) => {
  const records = () => [{ id: 1, title: "Tides", data: { at: new URL("https://kb.example.org/") } }];
  const json = sourcesJson(records());
  const stringify = t.mock.method(JSON, "stringify");
  assert.equal(sourcesJson(records()), json);
  assert.equal(stringify.mock.callCount(), 0);
});

test("text of any length and script comes back as it went in", () => {
  for (const unit of ["a", "é", "潮", "🌊", "a潮é🌊"]) {
    for (const count of [1, 100, 600, 100_000]) {
      const text = unit.repeat(count);
      assert.deepEqual(parse(text).tree.children[0].children, [text]);
    }
  }
});
