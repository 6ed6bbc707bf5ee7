/** The shapes of the Rust benchmark `limits`, in WASM. It fails if the module traps or outgrows its cap. */

import { readFileSync } from "node:fs";
import { ClaimdownError, createStream, type Format, renderHtml } from "../dist/esm/server.js";
import { initSync } from "../dist/esm/wasm/server.js";

const MAX_MEMORY_MB = 512;

type Shape = { from?: Format; head?: string; unit: string; chunk?: number };
const file = new URL("../../benches/limits.json", import.meta.url);
const shapes: Record<string, Shape> = JSON.parse(readFileSync(file, "utf8"));
const policy = { links: ["docs.example.com"] };
const record = (_: unknown, at: number) => ({
  id: at + 1,
  title: "Tide tables",
  text: `${"some words ".repeat(4000)}the end`,
});
const sources = JSON.stringify(Array.from({ length: 30 }, record));

function measure({ from, head = "", unit, chunk }: Shape, size: number): [seconds: number, outcome: string] {
  let text = head;
  while (text.length < size) text += unit.replace("NUMBER", `${text.length}`);
  const stream = chunk && createStream({ from, policy, sources });
  const start = performance.now();
  let outcome = "shown";
  try {
    if (!stream) renderHtml(text, { from, policy, sources });
    else for (let at = 0; at < text.length; at += chunk) stream.push(text.slice(at, at + chunk));
  } catch (error) {
    if (!(error instanceof ClaimdownError)) throw error;
    outcome = error.code;
  }
  if (stream) stream.free();
  return [(performance.now() - start) / 1000, outcome];
}

console.log(`${"".padEnd(26)} time ×10  at 4 MB`);
for (const [name, shape] of Object.entries(shapes)) {
  const [small, large] = [20_000, 200_000].map((size) =>
    Math.min(...[0, 1, 2].map(() => measure(shape, size)[0])),
  );
  const [seconds, outcome] = measure(shape, 4_000_000);
  console.log(
    `${name.padEnd(26)} ${(large / small).toFixed(1).padStart(8)}  ${outcome} in ${seconds.toFixed(2)} s`,
  );
}
const megabytes = initSync(undefined as never).memory.buffer.byteLength >> 20;
console.log(`WASM memory after all of them: ${megabytes} MB`);
if (megabytes > MAX_MEMORY_MB) throw new Error(`more than ${MAX_MEMORY_MB} MB`);
