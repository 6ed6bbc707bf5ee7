/** Whole processes of the command line, beside markdown-it's command. Build it with `cargo build --release`. */

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { best } from "./best.js";
import { corpora } from "./corpus.js";

const local = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const claimdown = resolve(local("../.."), process.env.CARGO_TARGET_DIR ?? "target", "release/claimdown");
const markdownIt = local("node_modules/.bin/markdown-it");

const command = (program: string, args: string[], input: string) => () =>
  execFileSync(program, args, { input, maxBuffer: 1 << 28 });

for (const [name, samples] of corpora()) {
  const texts = samples.map((it) => it.text).sort((a, b) => a.length - b.length);
  const median = texts[texts.length >> 1];
  const lines = samples.map((it) => `${JSON.stringify(it)}\n`).join("");
  const [own, peer, batch] = best(
    command(claimdown, ["render"], median),
    command(markdownIt, [], median),
    command(claimdown, ["render", "--jsonl"], lines),
  );
  console.log(`${name}: its median answer takes ${own.toFixed(1)} ms, and ${peer.toFixed(0)} with markdown-it
  with --jsonl, each answer takes ${((batch * 1000) / samples.length).toFixed(0)} µs`);
}
