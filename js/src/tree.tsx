/** Shows a tree that was checked elsewhere. No WASM, and usable in a server component. */

import type { ReactNode } from "react";
import type { ControlLabels, ViewProps } from "./react/props.js";
import { notice, rootClass, view } from "./react/view.js";
import { distrust } from "./tree/distrust.js";
import type { Tree } from "./types.js";

export type * from "./react/props.js";
export { applyPatch, EMPTY_FRAME, type Frame } from "./tree/patch.js";
export { toText } from "./tree/text.js";
export type * from "./types.js";

export interface AnswerTreeProps extends ViewProps {
  /** From `parse`, `applyPatch` or the Rust crate. It is not trusted. */
  tree: Tree;
  /** The words of the copy buttons and of the failure notice. The tree carries the rest. */
  labels?: ControlLabels;
}

export function AnswerTree(props: AnswerTreeProps): ReactNode {
  try {
    return view(distrust(props.tree), props, props.labels);
  } catch (error) {
    console.error(error);
    return <div className={rootClass(props.className)}>{notice(props.labels)}</div>;
  }
}
