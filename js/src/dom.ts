/** Shows trees and patches with no framework and no WASM. */

export { applyHtmlPatch } from "./dom/html.js";
export { createView, type View } from "./dom/view.js";
export type { Frame } from "./tree/patch.js";
export { toText } from "./tree/text.js";
export type * from "./types.js";
