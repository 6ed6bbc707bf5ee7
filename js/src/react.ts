export { ClaimdownError } from "./engine/error.js";
export { Answer, type AnswerProps } from "./react/answer.js";
export type * from "./react/props.js";
export { ReviewCard, type ReviewCardProps } from "./react/review.js";
export type * from "./types.js";
