/** Trees to React elements. No hooks and no context, so that it works in a server component. */

import { type ComponentType, Fragment, type ReactElement, type ReactNode } from "react";
import { DEFAULT_LABELS } from "../generated.js";
import { type Around, findSource, marksOf, markupOf, type NodeOf, sourceList } from "../tree/markup.js";
import { textOf } from "../tree/text.js";
import type { Tree, TreeElement, TreeNode, TreeSource } from "../types.js";
import { Boundary } from "./boundary.js";
import { Chip, CopyButton } from "./controls.js";
import { DownloadButton, TableTools } from "./download.js";
import { h } from "./element.js";
import { type ControlLabels, type Highlighter, TOKEN_KINDS, type ViewProps } from "./props.js";

type Child = ReactElement | string;

/** All that an element depends on besides its node. */
interface Look extends Pick<ViewProps, "components" | "fences" | "highlight" | "math" | "copy"> {
  labels: ControlLabels | undefined;
}

interface Context extends Around<ReactElement> {
  tree: Tree;
  look: Look;
  /** Only a stream changes a block in part, and keeping every node would cost a whole answer a fifth more. */
  keepsParts: boolean;
  /** The last look that was found equal to this one. */
  equal: Look | undefined;
}

/** React skips an element that it has seen before, so a settled node costs it nothing. A server renders once. */
const built =
  typeof window === "object" ? new WeakMap<object, { look: Look; element: ReactElement }>() : undefined;

const GROUP_SIZE = 12;
/** The last group that started with a block. */
const grouped = built && new WeakMap<object, TreeNode[]>();

export function view(
  tree: Tree,
  props: ViewProps,
  labels?: ControlLabels,
  onError?: (error: Error) => void,
): ReactNode {
  const { components, fences, highlight, math, copy, streaming, className } = props;
  if (tree.children.length === 0 && !streaming) return null;
  const context: Context = {
    tree,
    look: { components, fences, highlight, math, copy, labels },
    keepsParts: Boolean(streaming),
    equal: undefined,
    sources: tree.sources,
    math,
    tools: (node) => tools(node, context),
  };
  return (
    <div className={rootClass(className)} aria-busy={streaming || undefined}>
      <Boundary attempt={tree.children} fallback={notice(labels)} onError={onError}>
        {h(Fragment, { children: groups(tree.children, context) })}
        {tree.sources.length > 0 && reuse(tree.sources, context, sources)}
        {!streaming && copyButton("answer", tree, context)}
      </Boundary>
    </div>
  );
}

export function rootClass(className: string | undefined): string {
  return className ? `cd-answer ${className}` : "cd-answer";
}

export function notice(labels: ControlLabels | undefined): ReactElement {
  return markupOf(h, { type: "notice", kind: "failed", label: labelOf("failed", labels) }, [], {
    sources: [],
  });
}

/** The blocks in groups, so that React steps over a long answer's settled part a group at a time. */
function groups(blocks: TreeNode[], context: Context): ReactElement[] {
  const all: ReactElement[] = [];
  for (let start = 0; start < blocks.length; start += GROUP_SIZE) {
    const end = Math.min(start + GROUP_SIZE, blocks.length);
    const first = Object(blocks[start]);
    let members = grouped?.get(first);
    let isSame = members?.length === end - start;
    for (let at = start; isSame && at < end; at++) isSame = members?.[at - start] === blocks[at];
    if (!members || !isSame) {
      members = blocks.slice(start, end);
      grouped?.set(first, members);
    }
    all.push(reuse(members, context, group));
  }
  return all;
}

function group(members: TreeNode[], context: Context): ReactElement {
  return h(Group, { children: nodes(members, context, true) });
}

/** React unwraps a fragment that stands alone, and would then start its blocks afresh when a second came. */
function Group({ children }: { children: ReactNode }): ReactNode {
  return children;
}

function nodes(list: TreeNode[], context: Context, keeps: boolean): Child[] {
  const children: Child[] = [];
  for (const node of list)
    children.push(typeof node === "string" ? node : reuse(node, context, element, keeps));
  return children;
}

function reuse<T extends object>(
  node: T,
  context: Context,
  build: (node: T, context: Context) => ReactElement,
  keeps = true,
): ReactElement {
  const known = built?.get(node);
  if (known && (known.look === context.equal || isSameLook(known.look, context.look))) {
    context.equal = known.look;
    return known.element;
  }
  const element = build(node, context);
  if (keeps) built?.set(node, { look: context.equal ?? context.look, element });
  return element;
}

function element(node: TreeElement, context: Context): ReactElement {
  const { tree, look } = context;
  const source = node.type === "citation" ? findSource(tree.sources, node.source) : undefined;
  const code = node.type === "codeBlock" ? node : undefined;
  const children =
    code && look.highlight
      ? highlighted(code, look.highlight)
      : nodes("children" in node ? node.children : [], context, context.keepsParts);

  let original = source ? (
    <Chip source={source} marks={marksOf(source, tree.labels).join(" · ")} />
  ) : (
    markupOf(h, node, children, context)
  );
  if (code?.language && look.fences && Object.hasOwn(look.fences, code.language)) {
    const Fence = look.fences[code.language];
    const props = { code: textOf(node, []), language: code.language, open: code.open === true, original };
    if (Fence) original = <Fence {...props} />;
  }
  const Override = look.components?.[node.type] as ComponentType | undefined;
  if (!Override || (node.type === "citation" && !source)) return original;
  const props = {
    node,
    original,
    ...(source && { source }),
    children: "children" in node ? children : undefined,
  };
  return h(Override, props);
}

function tools(node: NodeOf<"codeBlock" | "table">, context: Context): ReactElement[] {
  if (node.type === "codeBlock") {
    const button = !node.open && copyButton("code", node, context);
    return button ? [button] : [];
  }
  const { look } = context;
  const download = shows("csv", look) && (
    <DownloadButton table={node} label={labelOf("download_table", look.labels)} />
  );
  return [h(TableTools, { children: [copyButton("table", node, context), download] })];
}

function sources(list: TreeSource[], { tree, look }: Context): ReactElement {
  const original = sourceList(h, tree);
  const Override = look.components?.sources;
  return Override ? <Override sources={list} original={original} /> : original;
}

/** Takes only places from the highlighter. A range that is out of order, or a failure, colours nothing. */
function highlighted(node: NodeOf<"codeBlock">, highlight: Highlighter): Child[] {
  const code = textOf(node, []);
  const parts: Child[] = [];
  let done = 0;
  try {
    for (const { start, end, kind } of highlight(code, node.language, node.open === true) ?? []) {
      if (!(start >= done && end > start && TOKEN_KINDS.includes(kind))) continue;
      parts.push(
        code.slice(done, start),
        <span className={`cd-token-${kind}`}>{code.slice(start, end)}</span>,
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
): ReactElement | false {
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
  for (const key in a) {
    const x = a[key as keyof Look];
    const y = b[key as keyof Look];
    if (x !== y && !isShallowEqual(x, y)) return false;
  }
  return true;
}

function isShallowEqual(a: unknown, b: unknown): boolean {
  const isObject = typeof a === "object" && typeof b === "object";
  return isObject && Object.keys({ ...a, ...b }).every((key) => Object(a)[key] === Object(b)[key]);
}
