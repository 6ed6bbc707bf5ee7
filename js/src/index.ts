/** The engine for browsers and workers. Formulas stay TeX; `claimdown/math` converts them. */

import { createEngine, createSettings } from "./engine/engine.js";
import type { Engine } from "./types.js";
import * as bindings from "./wasm/core.js";
import { compiled } from "./wasm/core-module.js";

export { ClaimdownError } from "./engine/error.js";
export { applyPatch, EMPTY_FRAME, type Frame } from "./tree/patch.js";
export { toText } from "./tree/text.js";
export type * from "./types.js";

export const { renderHtml, parse, createStream }: Engine = createEngine(bindings, createSettings(bindings, compiled));
