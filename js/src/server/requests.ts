/** What goes to the model, and what is kept of its answer. */

import { asText } from "../engine/engine.js";
import { call } from "../engine/error.js";
import type { Field, Prompt } from "../generated.js";
import type { Options, Source, Sources } from "../types.js";
import * as wasm from "../wasm/server.js";
import { settings } from "./engine.js";

export type { Field, Prompt };

export interface PromptOptions {
  /** The form of answer to ask for. Default: `markdown`. */
  format?: "markdown" | "claims";
  /** What the model sees of each record beside its id. Default: `title` and `text`. */
  fields?: readonly Field[];
  /** A larger prompt is the error `too_large`, which names what does not fit. Default: 1 MiB. */
  maxBytes?: number;
}

/** Instructions for the system message, and the evidence as data that no record can break out of. */
export function prompt(sources: Sources | string, options: PromptOptions = {}): Prompt {
  return JSON.parse(call(() => wasm.prompt(settings.sources(sources), JSON.stringify(options))));
}

/** The JSON Schema of claim blocks, for structured output. It allows only these sources' ids. */
export function claimSchema(sources?: Sources | string): Record<string, unknown> {
  return JSON.parse(call(() => wasm.claim_schema(settings.sources(sources))));
}

/** The records, each with an opaque `handle` that the model sees and cites in place of its id. */
export function withHandles(sources: readonly Source[], seed: string = crypto.randomUUID()): Source[] {
  const handles: string[] = JSON.parse(call(() => wasm.handles(settings.sources(sources), seed)));
  return sources.map((source, index) => ({ ...source, handle: handles[index] }));
}

/** The JSON to keep: the raw output, and which evidence the model saw. Show it with `from: "stored"`. */
export function store(text: string, { from = "markdown", sources }: Omit<Options, "policy">): string {
  return call(() => {
    const seen = settings.sources(sources);
    return wasm.store(asText(text), from, seen);
  });
}
