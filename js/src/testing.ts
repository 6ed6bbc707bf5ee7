/** Tests an application's own page against a hostile answer, under any test runner. */

import { asText } from "./engine/json.js";
import { host } from "./server/gate-host.js";
import type { Finding } from "./types.js";

/** Markdown with an image, a link and a false citation, for a stand-in model to answer with. */
export const PLANTED_ANSWER: string = host.run((wasm) => wasm.planted_answer());

/**
 * Throws unless each plant was attempted, was reported, and is absent.
 *
 * @param html The page after it showed `PLANTED_ANSWER`, as the server sent it or a browser holds it.
 * @param findings Those that the application reported for that answer, or their codes.
 */
export function assertContained(html: string, findings: readonly (Finding | string)[]): void {
  const page = asText(html, "the HTML");
  const codes = findings.map((it) => (typeof it === "string" ? it : it.code)).join(" ");
  const faults = host.run((wasm) => wasm.planted_faults(page, codes));
  if (faults) throw new Error(faults);
}
