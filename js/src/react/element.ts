import type { ElementType, ReactElement } from "react";
import { jsx, jsxs } from "react/jsx-runtime";

/** Makes an element from props that it keeps. Children are known by their places, and need no keys. */
export function h(type: ElementType | string, props: { children?: unknown }): ReactElement {
  const { children } = props;
  if (Array.isArray(children)) {
    if (children.length !== 1) return jsxs(type as ElementType, props);
    // React sets a lone string as the element's text, and makes no node of its own for it.
    props.children = children[0];
  }
  return jsx(type as ElementType, props);
}
