export { ClaimdownError } from "./engine/error.js";
export { Answer, type AnswerProps } from "./react/answer.js";
export type * from "./react/props.js";
export type * from "./types.js";
