/** Shows what was checked elsewhere. No WASM, and usable in a server component. */

export { AnswerTree, type AnswerTreeProps } from "./react/answer-tree.js";
export type * from "./react/props.js";
export { ReviewCard, type ReviewCardProps } from "./react/review.js";
export { applyPatch, EMPTY_FRAME, type Frame } from "./tree/patch.js";
export { toText } from "./tree/text.js";
export type * from "./types.js";
