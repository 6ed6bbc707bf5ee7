import assert from "node:assert/strict";
import { test } from "node:test";
import { parse, renderHtml } from "claimdown";
import { math } from "claimdown/math";
import { Answer } from "claimdown/react";
import { AnswerTree } from "claimdown/tree";
import { createElement as h } from "react";
import { renderToString } from "react-dom/server";
import { highlight } from "../playground/highlight.ts";
import { policy, samples, shape, sources } from "./support.js";

const showTree = (children, rest) =>
  renderToString(h(AnswerTree, { tree: { version: 1, children, ...rest } }));
const textIn = (html) => html.replace(/<[^>]*>/g, "");

test("React's markup is the Rust renderer's", (t) => {
  const warnings = t.mock.method(console, "error");
  samples().forEach(({ text, sources, from }, index) => {
    const options = { from, sources, policy: { ...policy, unlisted_links: index % 2 ? "review" : "text" } };
    const expected = shape(renderHtml(text, options).html);
    assert.deepEqual(shape(renderToString(h(Answer, { text, math, ...options }))), expected);
    assert.deepEqual(shape(renderToString(h(AnswerTree, { tree: parse(text, options).tree }))), expected);
  });
  assert.equal(warnings.mock.callCount(), 0);
});

test("without claimdown/math a formula shows its TeX", () => {
  assert.match(renderToString(h(Answer, { text: "$x^2$" })), /<code>x\^2<\/code>/);
});

test("overrides get checked values, and fences know whether they are open", () => {
  const seen = [];
  const note = (pick) => (props) => {
    seen.push(pick(props));
    return props.original;
  };
  const props = {
    text: "a [b](https://evil.example/x) [1]\n```chart\nx\n```\n```constructor\ny\n```\n```chart\nz",
    streaming: true,
    sources,
    components: {
      link: note(({ node }) => [node.status, node.url, node.host]),
      citation: note(({ source }) => [source.title, source.text]),
      sources: note(({ sources }) => sources.length),
    },
    fences: { chart: note(({ code, open }) => [code, open]) },
  };
  const html = renderToString(h(Answer, props));
  assert.deepEqual(seen, [
    ["refused", undefined, "evil.example"],
    ["Record 1", undefined],
    ["x", false],
    ["z", true],
    1,
  ]);
  assert.deepEqual(shape(html), shape(renderToString(h(Answer, { ...props, components: {}, fences: {} }))));
});

test("a highlighter colours ranges and cannot change the code", () => {
  const show = (highlight) =>
    renderToString(h(Answer, { text: "```js\nlet a = 1; // 😀\nf('b')\n```", highlight }));
  assert.match(show(highlight), /cd-token-keyword">let<.*cd-token-comment">\/\/ 😀<.*cd-token-function">f</s);
  const unruly = () => [
    { start: 4, end: 5, kind: "string" },
    { start: 0, end: 9, kind: "string" },
    { start: 6, end: 7, kind: '"><img' },
  ];
  assert.equal(show(unruly).match(/cd-token/g).length, 1);
  for (const each of [highlight, unruly]) assert.equal(textIn(show(each)), textIn(show(undefined)));
});

test("an answer that fails shows a notice in its place", () => {
  const cycle = {};
  cycle.self = cycle;
  for (const props of [{ from: "claims" }, { policy: { links: ["*"] } }, { sources: cycle }]) {
    assert.equal(
      textIn(renderToString(h(Answer, { text: "words", ...props }))),
      "This answer could not be shown.",
    );
  }
});

test("claimdown/tree shows unsafe URLs and unknown nodes as text", () => {
  for (const url of [
    "javascript:alert(1)",
    " Java\nScript:1",
    "data:text/html,x",
    "//evil.example",
    "/\\evil.example",
    "https://a@evil.example",
    "x",
    {},
  ]) {
    const html = showTree(
      [
        { type: "link", status: "allowed", url, children: ["label"] },
        { type: "citation", source: "1" },
      ],
      { sources: [{ id: "1", label: "1", title: "T", url }] },
    );
    assert.match(html, /cd-refused.*label.*cd-cite/);
    assert.doesNotMatch(html, /href/);
  }
  const html = showTree([
    { type: "img", src: "x", alt: "one" },
    { type: "__proto__", children: [{ type: "script", children: ["<two>"] }] },
    {
      type: "paragraph",
      dir: "x",
      style: {},
      onClick: "x",
      dangerouslySetInnerHTML: { __html: "x" },
      children: [null, 1, "three"],
    },
    { type: "heading", level: "1 onclick=x", children: [] },
    { type: "codeBlock", language: "a b", children: [{ type: "link", children: ["four"] }] },
    { type: "math", tex: "five", mathml: [{ tag: "script", children: [] }] },
    { type: "link", status: "allowed", url: "https://a.example", host: "bank.example", children: [] },
  ]);
  assert.equal(textIn(html), "one&lt;two&gt;threefourfive a.example");
  assert.doesNotMatch(html, /img|script|style|onclick|dir="x"|language/i);
});

test("claimdown/tree survives JSON that is no tree, or endlessly deep", (t) => {
  t.mock.method(console, "error", () => {});
  for (const tree of [null, "a", { version: 2, children: ["a"] }]) {
    assert.match(renderToString(h(AnswerTree, { tree })), /cd-notice/);
  }
  const loop = { type: "strong", children: [] };
  loop.children.push(loop);
  assert.equal(textIn(showTree([loop])), "…");
  const deep = Array.from({ length: 257 }).reduce(
    (children) => [{ type: "strong", children }],
    ["a", { type: "break" }, "b"],
  );
  assert.equal(textIn(showTree(deep)), "…");
});
