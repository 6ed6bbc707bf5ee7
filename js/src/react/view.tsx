/** Trees to React elements. No hooks and no context, so that it works in a server component. */

import { type ComponentType, createElement, Fragment, type ReactElement, type ReactNode } from "react";
import { DEFAULT_LABELS } from "../generated.js";
import { findSource, marksOf, markupOf, type NodeOf, sourceList } from "../tree/markup.js";
import { textOf } from "../tree/text.js";
import type { Tree, TreeElement, TreeNode, TreeSource } from "../types.js";
import { Boundary } from "./boundary.js";
import { Chip, CopyButton } from "./controls.js";
import { DownloadButton, TableTools } from "./download.js";
import { toElement } from "./element.js";
import { type ControlLabels, type Highlighter, TOKEN_KINDS, type ViewProps } from "./props.js";

/** All that an element depends on besides its node. */
interface Look extends Pick<ViewProps, "components" | "fences" | "highlight" | "math" | "copy"> {
  labels: ControlLabels | undefined;
}

interface Context {
  tree: Tree;
  look: Look;
  /** Only a stream changes a block in part, and keeping every node would cost a whole answer a fifth more. */
  keepsParts: boolean;
  /** The last look that was found equal to this one. */
  equal?: Look;
}

/** React skips an element that it has seen before, so a settled node costs it nothing. */
const built = new WeakMap<object, { look: Look; key: number; element: ReactElement }>();

const GROUP_SIZE = 12;
/** The last group that started with a block. */
const grouped = new WeakMap<object, TreeNode[]>();

export function view(
  tree: Tree,
  props: ViewProps,
  labels?: ControlLabels,
  onError?: (error: Error) => void,
): ReactNode {
  const { components, fences, highlight, math, copy, streaming, className } = props;
  const look = { components, fences, highlight, math, copy, labels };
  const context: Context = { tree, look, keepsParts: Boolean(streaming) };
  const hasAnswer = tree.children.length > 0;
  if (!hasAnswer && !streaming) return null;
  return (
    <div className={rootClass(className)} aria-busy={streaming || undefined}>
      <Boundary attempt={tree.children} fallback={notice(labels)} onError={onError}>
        {groups(tree.children, context)}
        {tree.sources.length > 0 && reuse(tree.sources, -1, context, sources)}
        {!streaming && copyButton("answer", tree, context)}
      </Boundary>
    </div>
  );
}

export function rootClass(className: string | undefined): string {
  return className ? `cd-answer ${className}` : "cd-answer";
}

export function notice(labels: ControlLabels | undefined): ReactElement {
  return toElement(markupOf({ type: "notice", kind: "failed", label: labelOf("failed", labels) }, []));
}

/** The blocks in groups, so that React steps over a long answer's settled part a group at a time. */
function groups(blocks: TreeNode[], context: Context): ReactNode[] {
  const all: ReactNode[] = [];
  for (let start = 0; start < blocks.length; start += GROUP_SIZE) {
    const members = blocks.slice(start, start + GROUP_SIZE);
    const first = Object(members[0]);
    const known = grouped.get(first);
    const isSame = known?.length === members.length && known.every((it, at) => it === members[at]);
    if (!isSame) grouped.set(first, members);
    all.push(reuse(isSame ? known : members, start, context, group));
  }
  return all;
}

function group(members: TreeNode[], key: number, context: Context): ReactElement {
  return createElement(Fragment, { key }, nodes(members, context, true));
}

function nodes(list: TreeNode[], context: Context, keeps = context.keepsParts): ReactNode[] {
  return list.map((node, key) =>
    typeof node === "string" ? node : reuse(node, key, context, element, keeps),
  );
}

function reuse<T extends object>(
  node: T,
  key: number,
  context: Context,
  build: (node: T, key: number, context: Context) => ReactElement,
  keeps = true,
): ReactElement {
  const known = built.get(node);
  if (known?.key === key && (known.look === context.equal || isSameLook(known.look, context.look))) {
    context.equal = known.look;
    return known.element;
  }
  const element = build(node, key, context);
  if (keeps) built.set(node, { look: context.equal ?? context.look, key, element });
  return element;
}

function element(node: TreeElement, key: number, context: Context): ReactElement {
  const { tree, look } = context;
  const source = node.type === "citation" ? findSource(tree.sources, node.source) : undefined;
  let children: ReactNode = "children" in node ? nodes(node.children, context) : undefined;
  let control: ReactNode;
  if (node.type === "codeBlock") {
    if (look.highlight) children = highlighted(node, look.highlight);
    control = !node.open && copyButton("code", node, context);
  } else if (node.type === "table") {
    const download = shows("csv", look) && (
      <DownloadButton table={node} label={labelOf("download_table", look.labels)} />
    );
    control = (
      <TableTools>
        {copyButton("table", node, context)}
        {download}
      </TableTools>
    );
  }

  let original = source ? (
    <Chip key={key} source={source} marks={marksOf(source, tree.labels).join(" · ")} />
  ) : (
    toElement(markupOf(node, tree.sources, look.math), children, key, control)
  );
  if (
    node.type === "codeBlock" &&
    node.language &&
    look.fences &&
    Object.hasOwn(look.fences, node.language)
  ) {
    const Fence = look.fences[node.language];
    const props = { code: textOf(node, []), language: node.language, open: node.open === true, original };
    if (Fence) original = <Fence key={key} {...props} />;
  }
  const Override = look.components?.[node.type] as ComponentType<object> | undefined;
  if (!Override || (node.type === "citation" && !source)) return original;
  return createElement(Override, { key, node, original, ...(source && { source }) } as object, children);
}

function sources(list: TreeSource[], _key: number, { tree, look }: Context): ReactElement {
  const original = toElement(sourceList(tree));
  const Override = look.components?.sources;
  return Override ? <Override sources={list} original={original} /> : original;
}

/** Takes only places from the highlighter. A range that is out of order, or a failure, colours nothing. */
function highlighted(node: NodeOf<"codeBlock">, highlight: Highlighter): ReactNode[] {
  const code = textOf(node, []);
  const parts: ReactNode[] = [];
  let done = 0;
  try {
    for (const { start, end, kind } of highlight(code, node.language, node.open === true) ?? []) {
      if (!(start >= done && end > start && TOKEN_KINDS.includes(kind))) continue;
      parts.push(
        code.slice(done, start),
        <span key={start} className={`cd-token-${kind}`}>
          {code.slice(start, end)}
        </span>,
      );
      done = end;
    }
  } catch (error) {
    console.error(error);
  }
  return [...parts, code.slice(done)];
}

function copyButton(
  what: "code" | "table" | "answer",
  content: TreeElement | Tree,
  { tree, look }: Context,
): ReactNode {
  const { labels } = look;
  if (!shows(what, look)) return false;
  const words = { label: labelOf(`copy_${what}`, labels), copiedLabel: labelOf("copied", labels) };
  return <CopyButton content={content} sources={tree.sources} {...words} />;
}

function shows(button: "code" | "table" | "csv" | "answer", { copy = true }: Look): boolean {
  return typeof copy === "boolean" ? copy : copy.includes(button);
}

function labelOf(name: keyof ControlLabels, labels: ControlLabels | undefined): string {
  return labels?.[name] ?? DEFAULT_LABELS[name];
}

function isSameLook(a: Look, b: Look): boolean {
  const isShallowEqual = (x: unknown, y: unknown) =>
    x === y ||
    (typeof x === "object" &&
      typeof y === "object" &&
      Object.keys({ ...x, ...y }).every((key) => Object(x)[key] === Object(y)[key]));
  return a === b || (Object.keys(a) as (keyof Look)[]).every((key) => isShallowEqual(a[key], b[key]));
}
