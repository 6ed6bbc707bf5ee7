/** The engine with every feature, built for speed. In Node, `claimdown` is this too. */

import { createEngine } from "./engine/engine.js";
import type { Engine } from "./types.js";
import * as bindings from "./wasm/server.js";
import { compiled } from "./wasm/server-module.js";

export { ClaimdownError } from "./engine/error.js";
export { applyPatch, EMPTY_FRAME, type Frame } from "./tree/patch.js";
export { toText } from "./tree/text.js";
export type * from "./types.js";

export const { renderHtml, parse, createStream }: Engine = createEngine(bindings, compiled);
