import { createElement, type ReactElement, type ReactNode } from "react";
import { type Attributes, CHILDREN, type Markup, type Tag } from "../tree/markup.js";

/** Builds React elements from markup. `last` is added at the end of the outermost. */
export function toElement(
  [name, attributes, ...inside]: Tag,
  children?: ReactNode,
  key?: number,
  last?: ReactNode,
): ReactElement {
  const parts = inside.map((part) => toNode(part, children));
  if (last !== undefined) parts.push(last);
  return createElement(name, toProps(attributes, key), ...parts);
}

export function toNode(markup: Markup, children?: ReactNode): ReactNode {
  if (markup === CHILDREN) return children;
  return typeof markup === "string" ? markup : toElement(markup, children);
}

export function toProps(attributes: Attributes, key?: number): Record<string, unknown> {
  const props: Record<string, unknown> = { key };
  for (const name in attributes) {
    const value = attributes[name];
    if (value !== undefined)
      props[name === "class" ? "className" : name === "tabindex" ? "tabIndex" : name] = value;
  }
  return props;
}
