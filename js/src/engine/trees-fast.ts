/** As `trees.ts`, built for speed, since a server downloads nothing. */

import * as bindings from "../wasm/trees-fast.js";
import { compiled } from "../wasm/trees-fast-module.js";
import { createEngine, createSettings } from "./engine.js";

export const engine = createEngine(bindings, createSettings(bindings, compiled));
