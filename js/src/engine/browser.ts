/** The smaller build, which browsers load. */

import type { Options } from "../types.js";
import * as bindings from "../wasm/core.js";
import { compiled } from "../wasm/core-module.js";
import { createEngine, createSettings } from "./engine.js";
import { call } from "./error.js";

const settings = createSettings(bindings, compiled);

export const engine = createEngine(bindings, settings);

/** Each table of a whole answer as CSV. */
export function tablesAsCsv(text: string, options: Options): string[] {
  return JSON.parse(call(() => bindings.tables(text, ...settings.of(options))));
}
