import { createEngine, createSettings } from "../engine/engine.js";
import * as bindings from "../wasm/server.js";
import { compiled } from "../wasm/server-module.js";

export const settings = createSettings(bindings, compiled);
export const engine = createEngine(bindings, settings);
