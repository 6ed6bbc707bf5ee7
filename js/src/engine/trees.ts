/** The smallest build, for React. It gives only trees. */

import { initSync, Policy, render, Sources, Stream } from "../wasm/trees.js";
import { compiled } from "../wasm/trees-module.js";
import { createEngine, createSettings } from "./engine.js";

const bindings = { initSync, Policy, Sources, Stream, render };

export const engine = createEngine(bindings, createSettings(bindings, compiled));
