/** Whole answers beside the peers, and streams in 16-character chunks. */

import { readFileSync } from "node:fs";
import MarkdownIt from "markdown-it";
import * as small from "../dist/esm/index.js";
import { createStream, type Format, type Options, renderHtml } from "../dist/esm/server.js";
import { corpora } from "./corpus.js";

const CHUNK = 16;

/** The best of five runs of each job, in milliseconds. The jobs take turns. */
function best(...jobs: (() => unknown)[]): number[] {
  const times = jobs.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < 5; round++) {
    jobs.forEach((job, index) => {
      const start = performance.now();
      let runs = 0;
      for (; performance.now() - start < 50; runs++) job();
      times[index] = Math.min(times[index], (performance.now() - start) / runs);
    });
  }
  return times;
}

function stream(text: string, options: Options): void {
  const stream = createStream(options);
  for (let start = 0; start < text.length; start += CHUNK) stream.push(text.slice(start, start + CHUNK));
  stream.finish();
  stream.free();
}

const markdownIt = new MarkdownIt();
for (const [name, samples] of corpora()) {
  const megabytes = samples.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0) / 1e6;
  const [ours, browsers, peer, streamed] = best(
    () => samples.map((it) => renderHtml(it.text, it)),
    () => samples.map((it) => small.renderHtml(it.text, it)),
    () => samples.map((it) => markdownIt.render(it.text)),
    () => samples.map((it) => stream(it.text, it)),
  );
  const speed = (time: number) => ((megabytes / time) * 1000).toFixed(0);
  console.log(name);
  console.log(
    `  MB/s: with MathML ${speed(ours)}, the browser build ${speed(browsers)}, markdown-it ${speed(peer)}`,
  );
  console.log(`  streaming costs ${(streamed / ours).toFixed(1)} times rendering once`);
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
