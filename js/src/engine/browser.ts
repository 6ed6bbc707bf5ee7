/** The module that browsers load: trees and HTML. It is the same in Node, so that a page hydrates. */

import { compile, compileAhead } from "#module/browser";
import { load } from "../wasm/browser.js";
import { createEngine } from "./engine.js";
import { Host } from "./host.js";

/** A browser compiles each function as it is first called, which would cost the first answer a frame. */
const REHEARSAL =
  "# a\n1. **b** `c` [1]\n   - [d_e](https://f.example/g) $h$\n\n|i|j|\n|-|-|\n|k|é|\n```l\nm\n```\n> n\no";

const host = new Host(load, compile);

export const engine = createEngine(host);

export function memoryBytes(): number {
  return host.memoryBytes;
}

function rehearse(): void {
  const stream = engine.createStream({ sources: [{ id: 1, title: "a" }] });
  for (const chunk of REHEARSAL.split(/(?=[ekm])/)) stream.push(chunk);
  stream.finish();
  stream.free();
}

async function startAhead(): Promise<void> {
  if (await host.prepare(compileAhead)) rehearse();
}

// A page usually loads well before its first answer, so the module starts then, mostly off the main thread.
// A failure is met again, and reported, when the module is needed.
if (typeof document === "object") setTimeout(() => startAhead().catch(() => {}));
