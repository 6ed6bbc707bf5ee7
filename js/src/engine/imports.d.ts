/** `trees-fast.ts` in Node, and `trees.ts` elsewhere: see `imports` in package.json. */
declare module "#trees" {
  export const engine: import("../types.js").Engine;
}
