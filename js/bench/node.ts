/** Whole answers beside the peers, and streams in 16-character chunks. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import katex from "katex";
import MarkdownIt from "markdown-it";
import texmath from "markdown-it-texmath";
import { init, mdToHtml } from "md4w";
import { createElement } from "react";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import * as small from "../dist/esm/index.js";
import { Answer } from "../dist/esm/react.js";
import { createStream, type Format, type Options, renderHtml } from "../dist/esm/server.js";
import { best } from "./best.js";
import { corpora } from "./corpus.js";

const CHUNK = 16;

// Hooks need the copy of React that the package sees, and the peers bring their own.
const { renderToString }: typeof import("react-dom/server") = createRequire(
  new URL("../package.json", import.meta.url),
)("react-dom/server");

function stream(text: string, options: Options): void {
  const stream = createStream(options);
  for (let start = 0; start < text.length; start += CHUNK) stream.push(text.slice(start, start + CHUNK));
  stream.finish();
  stream.free();
}

const markdownIt = new MarkdownIt();
const withKatex = new MarkdownIt().use(texmath, {
  engine: katex,
  delimiters: ["dollars", "brackets"],
  katexOptions: { output: "mathml", strict: false },
});
await init();
for (const [name, withRecordText] of corpora()) {
  // No peer checks a record's text, so that is timed apart.
  const all = withRecordText.map(({ text, sources }) => ({
    text,
    sources: sources?.map((source) => ({ ...source, text: undefined })),
  }));
  // No peer converts formulas, so the like-for-like figures leave those answers out.
  const samples = all.filter((it) => !renderHtml(it.text, it).html.includes("<math"));
  const each = (render: (it: (typeof all)[0]) => unknown) => () => samples.map(render);
  const [ours, browsers, streamed, withMath, withEvidence, peerWithMath, peerWithKatex, ...peers] = best(
    each((it) => renderHtml(it.text, it)),
    each((it) => small.renderHtml(it.text, it)),
    each((it) => stream(it.text, it)),
    () => all.map((it) => renderHtml(it.text, it)),
    () => withRecordText.map((it) => renderHtml(it.text, it)),
    () => all.map((it) => markdownIt.render(it.text)),
    () => all.map((it) => withKatex.render(it.text)),
    each((it) => markdownIt.render(it.text)),
    each((it) => mdToHtml(it.text)),
  );
  const [answer, reactMarkdown] = best(
    each((it) => renderToString(createElement(Answer, { text: it.text, sources: it.sources }))),
    each((it) => renderToString(createElement(Markdown, { remarkPlugins: [remarkGfm] }, it.text))),
  );
  const megabytes = samples.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0) / 1e6;
  const times = (slow: number, fast: number) => (slow / fast).toFixed(2);
  console.log(`${name}: ${samples.length} answers with no formula, ${((megabytes / ours) * 1000).toFixed(0)} MB/s
  renderHtml: ${times(peers[0], ours)} times markdown-it, ${times(peers[1], ours)} times md4w
  all answers, with MathML: ${times(peerWithMath, withMath)} times markdown-it, ${times(peerWithKatex, withMath)} with KaTeX
  the same, with the records' text: ${times(peerWithMath, withEvidence)} times markdown-it
  the browser build: ${times(peers[0], browsers)} times markdown-it
  renderToString: ${times(reactMarkdown, answer)} times react-markdown
  streaming costs ${times(streamed, ours)} times rendering once`);
}

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const shapes: Record<string, { from?: Format; head: string; line: string }> = JSON.parse(
  read("benches/shapes.json"),
);
console.log("µs a chunk     10 KB    1 MB   ratio");
for (const [name, { from, head, line }] of Object.entries(shapes)) {
  const options = { from, sources: read("examples/sources.json") };
  const texts = [1e4, 1e6].map((bytes) => head + line.repeat(bytes / line.length));
  const times = best(...texts.map((text) => () => stream(text, options)));
  const [short, long] = times.map((time, size) => (time * 1000 * CHUNK) / texts[size].length);
  console.log(name.padEnd(12), ...[short, long, long / short].map((it) => it.toFixed(2).padStart(7)));
}
