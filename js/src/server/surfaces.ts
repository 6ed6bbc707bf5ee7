/** The surfaces other than the web. */

import { asText, readReport } from "../engine/engine.js";
import { call } from "../engine/error.js";
import type { Email, Scripts } from "../generated.js";
import type { Options, Report } from "../types.js";
import * as wasm from "../wasm/server.js";
import { settings } from "./engine.js";

export type { Email, Scripts };

/** What each surface gives. */
export interface Outputs {
  text: string;
  markdown: string;
  terminal: string;
  /** A whole HTML document with a strict CSP. */
  page: string;
  /** The messages to post, in order. Add the `channel`. */
  slack: { text: string; blocks: { type: string }[]; unfurl_links: false; unfurl_media: false }[];
  /** The messages to create, in order. */
  discord: { content: string; flags: number; allowed_mentions: { parse: [] } }[];
  email: Email;
  /** One for each table. */
  csv: string[];
  tsv: string[];
}

export interface RenderOptions<To extends keyof Outputs> extends Options {
  to: To;
  /** For `terminal`: the columns to wrap to. Default: 80. */
  width?: number;
  /** For `terminal`: whether to write escape sequences. Default: no. */
  color?: boolean;
}

/** Checks a whole answer, and writes it for a surface. */
export function render<To extends keyof Outputs>(
  text: string,
  options: RenderOptions<To>,
): Report & { output: Outputs[To] } {
  const terminal = JSON.stringify({ width: options.width, color: options.color });
  const [report, output] = readReport(
    call(() => wasm.render_to(asText(text), ...settings.of(options), String(options.to), terminal)),
  );
  return { output: JSON.parse(output), ...report };
}

/** The header's value for a page that shows answers. `<Answer>` needs `wasm`. */
export function contentSecurityPolicy(scripts: Scripts = "none"): string {
  settings.start();
  return call(() => wasm.content_security_policy(JSON.stringify(scripts)));
}
