import { compile } from "#module/gate";
import { Host } from "../engine/host.js";
import { load } from "../wasm/gate.js";

export const host = /* @__PURE__ */ new Host(load, compile);
