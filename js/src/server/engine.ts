import { compile } from "#module/server";
import { createEngine } from "../engine/engine.js";
import { Host } from "../engine/host.js";
import { load } from "../wasm/server.js";
import { Decoder } from "./decoder.js";

export const host = new Host((encoder) => load(encoder, Decoder), compile);
export const engine = createEngine(host);
