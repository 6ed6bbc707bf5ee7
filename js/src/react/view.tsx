/** Trees to React elements. No hooks and no context, so that it works in a server component. */

import { type ElementType, Fragment, type ReactElement, type ReactNode } from "react";
import type { Make } from "../tree/make.js";
import { type Around, markupOf, type NodeOf } from "../tree/markup.js";
import { isSame } from "../tree/share.js";
import { keepsRecords, recordOfNode, sourceList } from "../tree/sources.js";
import type { Tree, TreeElement, TreeNode, TreeSource } from "../types.js";
import { codeOf, tokensOf } from "../view/code.js";
import { guardedMath, type Report, reporter } from "../view/faults.js";
import { holdsProse, withMentions } from "../view/mentions.js";
import { type ControlLabels, failureNotice, fenceFor } from "../view/options.js";
import type { Toolbar } from "../view/tools.js";
import { codeElements, h, type Links, makerFor, override } from "./element.js";
import { Chip, Drawing, LateCode, Tools } from "./parts.js";
import type { ViewProps } from "./props.js";
import { Shell } from "./shell.js";

type Child = ReactElement | string;

/** All that an element depends on besides its node. */
interface Look {
  options: Pick<
    ViewProps,
    "components" | "fences" | "mentions" | "highlight" | "math" | "copy" | "labels" | "newTab"
  >;
  sources: TreeSource[];
}

interface Context extends Around<ReactElement>, Look {
  sources: TreeSource[];
  tree: Tree;
  look: Look;
  links: Links;
  make: Make<ReactElement>;
  report: Report;
  /** Only a stream changes a block in part, and keeping every node would cost a whole answer a fifth more. */
  keepsParts: boolean;
  /** The last look that was found as good as this one. */
  equal: Look;
  /** Whether a citation has had no record. It may get one, so what holds it is not kept. */
  lacksRecord: boolean;
  /** False inside code and links, where nothing is a mention. */
  isProse: boolean;
}

/** React skips an element that it has seen before, so a settled node costs it nothing. A server renders once. */
const built =
  typeof window === "object" ? new WeakMap<object, { look: Look; element: ReactElement }>() : undefined;

const GROUP_SIZE = 12;
/** The last group that started with a block. */
const grouped = built && new WeakMap<object, TreeNode[]>();

/**
 * Gives the function that shows a tree, so that a stream prepares these once for all its frames.
 * A server component can pass no `report` on. React then logs what an override throws.
 */
export function viewer(props: ViewProps, report?: Report): (tree: Tree) => ReactNode {
  const { components, fences, mentions, highlight, math, copy, labels, newTab } = props;
  const { streaming, fade, onCitation } = props;
  const options = { components, fences, mentions, highlight, math, copy, labels, newTab };
  const links = { newTab, anchor: components?.anchor, report };
  const ownReport = report ?? reporter(console.error);
  const [make, converter] = [makerFor(links), guardedMath(math, ownReport)];
  const tools = (what: Toolbar) => <Tools {...{ what, copy, labels }} />;
  const toolsInList = (what: Toolbar) => [tools(what)];
  const shell = { className: rootClass(props.className), streaming, fade, labels, onCitation, links };
  let look: Look = { options, sources: [] };
  return (tree) => {
    if (tree.children.length === 0 && !streaming) return null;
    const { sources } = tree;
    if (sources !== look.sources) look = { options, sources };
    const context: Context = {
      options,
      sources,
      tree,
      look,
      links,
      make,
      report: ownReport,
      keepsParts: Boolean(streaming),
      math: converter,
      tools: toolsInList,
      equal: look,
      lacksRecord: false,
      isProse: true,
    };
    return (
      <Shell settings={shell} records={{ sources, labels: tree.labels }}>
        {h(Fragment, { children: groups(tree.children, context) })}
        {sources.length > 0 && reuse(sources, context, listOfSources)}
        {!streaming && tools("answer")}
      </Shell>
    );
  };
}

/** What stands in place of an answer that failed: its text if that may be shown, or a notice. */
export function failure(className?: string, labels?: ControlLabels, text?: string): ReactNode {
  return <div className={rootClass(className)}>{failureNotice<ReactElement>(h, labels, text)}</div>;
}

function rootClass(className: string | undefined): string {
  return className ? `cd-answer ${className}` : "cd-answer";
}

/** The blocks in groups, so that React steps over a long answer's settled part a group at a time. */
function groups(blocks: TreeNode[], context: Context): ReactElement[] {
  const all: ReactElement[] = [];
  for (let start = 0; start < blocks.length; start += GROUP_SIZE) {
    const end = Math.min(start + GROUP_SIZE, blocks.length);
    const first = Object(blocks[start]);
    let members = grouped?.get(first);
    let isKnown = members?.length === end - start;
    for (let at = start; isKnown && at < end; at++) isKnown = members?.[at - start] === blocks[at];
    if (!members || !isKnown) {
      members = blocks.slice(start, end);
      grouped?.set(first, members);
    }
    all.push(reuse(members, context, group));
  }
  return all;
}

function group(members: TreeNode[], context: Context): ReactElement {
  const block = (node: TreeNode) => (typeof node === "string" ? node : reuse(node, context, element));
  return h(Group, { children: members.map(block) });
}

/** React unwraps a fragment that stands alone, and would then start its blocks afresh when a second came. */
function Group({ children }: { children: ReactNode }): ReactNode {
  return children;
}

function reuse<T extends object>(
  node: T,
  context: Context,
  build: (node: T, context: Context) => ReactElement,
  keeps = true,
): ReactElement {
  const known = built?.get(node);
  if (known?.look === context.look) return known.element;
  if (known && (known.look === context.equal || isAsGood(known.look, context))) {
    context.equal = known.look;
    known.look = context.look;
    return known.element;
  }
  const element = build(node, context);
  if (keeps && !context.lacksRecord) built?.set(node, { look: context.look, element });
  return element;
}

function isAsGood(old: Look, { options, sources }: Look): boolean {
  return isSame(old.options, options) && keepsRecords(old.sources, sources);
}

function element(node: TreeElement, context: Context): ReactElement {
  const { options, links } = context;
  const source = recordOfNode(node, context.sources);
  const children = childrenOf(node, context);
  let original: ReactElement;
  if (node.type === "citation" && source) original = <Chip {...{ node, source, links }} />;
  else original = markupOf(context.make, node, children, context);
  if (node.type === "codeBlock") original = fenced(node, original, context);
  if (node.type === "citation" && !source) {
    context.lacksRecord = true;
    return original;
  }
  const Override = options.components?.[node.type] as ElementType | undefined;
  if (!Override) return original;
  const props = {
    node,
    original,
    ...(source && { source }),
    children: "children" in node ? children : undefined,
  };
  return override(node.type, h(Override, props), original, links.report);
}

function childrenOf(node: TreeElement, context: Context): Child[] {
  const { highlight, mentions } = context.options;
  if (!("children" in node)) return [];
  if (node.type === "codeBlock" && highlight) {
    const tokens = tokensOf(node, highlight, context.report);
    const code = codeOf(node);
    return tokens instanceof Promise
      ? [<LateCode key="" {...{ code, tokens }} />]
      : codeElements(code, tokens);
  }
  const inner = mentions && !holdsProse(node) ? { ...context, isProse: false } : context;
  const parts = mentions && inner.isProse ? withMentions(node.children, mentions) : node.children;
  return parts.map((part) => {
    if (typeof part === "string") return part;
    if (part.type !== "mention") return reuse(part, inner, element, context.keepsParts);
    const { component: Mention, text, match } = part;
    return override("mention", <Mention {...{ text, match }} />, text, context.links.report);
  });
}

function fenced(
  node: NodeOf<"codeBlock">,
  original: ReactElement,
  { options, links, report }: Context,
): ReactElement {
  const { language = "", open = false } = node;
  const Fence = fenceFor(language, options.fences);
  if (!Fence) return original;
  const code = codeOf(node);
  if (!("draw" in Fence)) {
    return override(
      `${language} fence`,
      <Fence {...{ code, language, open, original }} />,
      original,
      links.report,
    );
  }
  return (
    <div className="cd-diagram">
      {!open && <Drawing diagram={Fence} {...{ code, report }} />}
      {original}
    </div>
  );
}

function listOfSources(list: TreeSource[], { tree, options, make, links }: Context): ReactElement {
  const original = sourceList(make, tree);
  const Override = options.components?.sources;
  return Override
    ? override("sources", <Override sources={list} original={original} />, original, links.report)
    : original;
}
