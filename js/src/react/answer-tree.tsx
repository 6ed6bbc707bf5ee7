import type { ReactNode } from "react";
import { distrust } from "../tree/distrust.js";
import type { Tree } from "../types.js";
import { Tables } from "./download.js";
import type { ControlLabels, ViewProps } from "./props.js";
import { notice, rootClass, view } from "./view.js";

export interface AnswerTreeProps extends ViewProps {
  /** From `parse`, `applyPatch` or the Rust crate. It is not trusted. */
  tree: Tree;
  /** The words of the copy buttons and of the failure notice. The tree carries the rest. */
  labels?: ControlLabels;
  /** The answer's tables as CSV, from the server. Each then gets a button that saves it. */
  csv?: string[];
}

export function AnswerTree(props: AnswerTreeProps): ReactNode {
  try {
    const tree = distrust(props.tree);
    return <Tables sheets={props.csv && { tree, csv: props.csv }}>{view(tree, props, props.labels)}</Tables>;
  } catch (error) {
    console.error(error);
    return <div className={rootClass(props.className)}>{notice(props.labels)}</div>;
  }
}
