/** Each job of `claimdown/server` at three sizes, beside markdown-it on the same text. */

import { readFileSync } from "node:fs";
import MarkdownIt from "markdown-it";
import * as server from "../dist/esm/server.js";
import { best } from "./best.js";

const read = (path: string) => readFileSync(new URL(`../../examples/${path}`, import.meta.url), "utf8");
const sources = read("sources.json");
const markdownIt = new MarkdownIt();
const unit = "The **moon** pulls the sea toward it [1].\n\n- Most coasts have `two` tides a day.\n\n";
const texts = [200, 3000, 1e6].map((bytes) => unit.repeat(Math.ceil(bytes / unit.length)));

const reading = (from: server.Format, wrap: (text: string) => string) => (text: string) => {
  const body = wrap(text);
  return () => server.renderHtml(body, { from, sources });
};
const jobs: Record<string, (text: string) => () => unknown> = {
  "to html": reading("markdown", (text) => text),
  "to tree": (text) => () => server.parse(text, { sources }),
  "from html": reading("html", (text) => markdownIt.render(text)),
  "from stored": reading("stored", (text) => server.store(text, { sources })),
  "from anthropic": reading("anthropic", (text) =>
    JSON.stringify({ type: "message", content: [{ type: "text", text }], stop_reason: "end_turn" }),
  ),
};
for (const to of ["text", "markdown", "terminal", "slack", "discord", "email"] as const) {
  jobs[`to ${to}`] = (text) => () => server.render(text, { to, sources });
}

console.log("Times markdown-it's speed, at 200 bytes, 3 KB and 1 MB");
for (const [name, prepare] of Object.entries(jobs)) {
  const ratios = texts.map((text) => {
    const [own, peer] = best(prepare(text), () => markdownIt.render(text));
    return (peer / own).toFixed(2).padStart(7);
  });
  console.log(name.padEnd(16), ...ratios);
}

const gate = server.createGate(read("gate/policy.toml"));
const call = { tool: "query_telemetry", arguments: '{"host": "web-1", "hours": 2}' };
const request = { node: "triage", requester: "user-1", now: 0, ...call };
const run = server.createRun("bench");
for (let number = 1; number <= 100; number++) {
  if (number === 1 || number === 100) {
    const [time] = best(() => gate.decide({ ...run }, request));
    console.log(`The gate, at call ${number} of a run: ${(time * 1000).toFixed(1)} µs`);
  }
  if (gate.decide(run, request).decision !== "allow") throw new Error("the call should be allowed");
}
