import type { ReactNode } from "react";
import { distrust } from "../tree/distrust.js";
import type { Tree } from "../types.js";
import type { ViewProps } from "./props.js";
import { failure, viewer } from "./view.js";

export interface AnswerTreeProps extends ViewProps {
  /** From `parse`, `applyPatch` or the Rust crate. It is not trusted. */
  tree: Tree;
}

export function AnswerTree(props: AnswerTreeProps): ReactNode {
  try {
    return viewer(props)(distrust(props.tree));
  } catch (error) {
    console.error(error);
    return failure(props.className, props.labels);
  }
}
