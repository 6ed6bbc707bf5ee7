/** The build that browsers load for HTML and CSV. */

import type { Options } from "../types.js";
import { initSync, Policy, render, Sources, Stream, tables } from "../wasm/core.js";
import { compiled } from "../wasm/core-module.js";
import { createEngine, createSettings } from "./engine.js";
import { call } from "./error.js";

const bindings = { initSync, Policy, Sources, Stream, render };
const settings = createSettings(bindings, compiled);

export const engine = createEngine(bindings, settings);

/** Each table of a whole answer as CSV. */
export function tablesAsCsv(text: string, options: Options): string[] {
  return JSON.parse(call(() => tables(text, ...settings.of(options))));
}
