/** The fixed switch from nodes to elements, for React and the DOM alike. It matches the Rust renderer. */

import { DEFAULT_LABELS, MATH_ATTRIBUTES } from "../generated.js";
import type { MathNode, Tree, TreeElement, TreeSource } from "../types.js";
import { once } from "./once.js";

/** An element's attributes as React spells them, and its children. */
export interface Props<E> {
  children?: string | (E | string)[];
  [attribute: string]: string | number | boolean | undefined | (E | string)[];
}

/** Makes an element. It may keep or change `props`. */
export type Make<E> = (tag: string, props: Props<E>) => E;

/** Converts TeX to MathML nodes. `claimdown/math` exports one. */
export type MathConverter = (tex: string, isDisplay: boolean) => MathNode[] | undefined;

export type NodeOf<T extends TreeElement["type"]> = Extract<TreeElement, { type: T }>;

/** What an element may need besides its node. */
export interface Around<E> {
  sources: readonly TreeSource[];
  math?: MathConverter;
  /** Buttons, which end a code block or a table. */
  tools?: (node: NodeOf<"codeBlock" | "table">) => E[];
}

const rel = "noopener noreferrer nofollow";

const PLAIN = {
  tableHead: "thead",
  tableBody: "tbody",
  row: "tr",
  emphasis: "em",
  strong: "strong",
  strikethrough: "del",
  underline: "u",
  subscript: "sub",
  superscript: "sup",
  keyboard: "kbd",
} as const;

/** `children` always come last in the element that holds them. */
export function markupOf<E>(h: Make<E>, node: TreeElement, children: (E | string)[], around: Around<E>): E {
  switch (node.type) {
    case "paragraph":
      return h("p", { dir: node.dir, children });
    case "item": {
      if (node.checked === undefined) return h("li", { value: node.number, children });
      const box = h("input", {
        type: "checkbox",
        disabled: true,
        "aria-label": node.label,
        checked: node.checked,
      });
      return h("li", { value: node.number, className: "cd-task", children: [box, ...children] });
    }
    case "heading":
      return h(`h${node.level}`, { dir: node.dir, children });
    case "list":
      if (node.start === undefined) return h("ul", { dir: node.dir, children });
      return h("ol", { dir: node.dir, start: node.start === 1 ? undefined : node.start, children });
    case "cell":
      return h(node.header ? "th" : "td", {
        dir: node.dir,
        className: node.align && `cd-${node.align}`,
        children,
      });
    case "code":
      return h("code", { dir: "ltr", children });
    case "break":
      return h("br", {});
    case "blockquote":
      return h("blockquote", { dir: node.dir, children });
    case "alert": {
      const title = h("p", { className: "cd-title", children: node.label });
      return h("blockquote", {
        dir: node.dir,
        className: `cd-alert cd-${node.kind}`,
        children: [title, ...children],
      });
    }
    case "codeBlock":
      return codeBlock(h, node, children, around);
    case "table": {
      const inside = [h("table", { children }), ...(around.tools?.(node) ?? [])];
      return h("div", { dir: node.dir, className: "cd-table", tabIndex: 0, children: inside });
    }
    case "rule":
      return h("hr", {});
    case "reasoning": {
      const summary = h("summary", { children: node.label });
      return h("details", { className: "cd-reasoning", open: node.open, children: [summary, ...children] });
    }
    case "claim": {
      const { dir, stance, support } = node;
      return h("p", { dir, className: "cd-claim", "data-stance": stance, "data-support": support, children });
    }
    case "quotation":
      return h("blockquote", { dir: node.dir, className: "cd-quote", children });
    case "gap":
      return h("p", {
        dir: node.dir,
        className: "cd-gap",
        children: [span(h, "cd-title", `${node.label} `), ...children],
      });
    case "notice":
      return h("p", { className: "cd-notice", "data-notice": node.kind, dir: "auto", children: node.label });
    case "math":
      return formula(h, node, around.math);
    case "link":
      return link(h, node, children);
    case "image":
    case "unverified":
      return span(h, `cd-${node.type}`, marked(h, [h("span", { children })], node.label));
    case "citation": {
      const source = findSource(around.sources, node.source);
      return source ? h(...citation(h, source)) : span(h, "cd-unverified", "[?]");
    }
    case "mark":
      return span(h, `cd-mark cd-${node.kind}`, ` ${node.label}`);
    default:
      return h(PLAIN[node.type], { children });
  }
}

const indexes = new WeakMap<readonly TreeSource[], Map<string, TreeSource>>();

export function findSource(sources: readonly TreeSource[], id: string): TreeSource | undefined {
  return once(indexes, sources, () => new Map(sources.map((source) => [source.id, source]))).get(id);
}

export function sourceList<E>(h: Make<E>, { sources, labels = DEFAULT_LABELS }: Tree): E {
  const entry = (source: TreeSource) => {
    const { url, host, title } = source;
    const name = h(url ? "a" : "span", { href: url, rel: url && rel, dir: "auto", children: title });
    const children = [span(h, "cd-number", source.label), " ", name];
    if (host && withoutWww(host) !== withoutWww(title)) children.push(" ", span(h, "cd-site", host));
    for (const label of marksOf(source, labels)) marked(h, children, label);
    return h("li", { "data-source": source.id, children });
  };
  const title = h("p", { className: "cd-title", dir: "auto", children: labels.sources });
  return h("div", { className: "cd-sources", children: [title, h("ul", { children: sources.map(entry) })] });
}

/** The words that stand beside a record. */
export function marksOf(source: TreeSource, labels: Tree["labels"] = DEFAULT_LABELS): string[] {
  const marks = source.derived ? [labels.derived] : [];
  return source.outdated ? [...marks, labels.outdated] : marks;
}

export function citation<E>(h: Make<E>, source: TreeSource): Parameters<Make<E>> {
  const { url, derived, outdated } = source;
  const props = {
    href: url,
    rel: url && rel,
    className: `cd-cite${derived ? " cd-derived" : ""}${outdated ? " cd-outdated" : ""}`,
    "data-source": source.id,
    title: source.title,
    children: [h("span", { children: "[" }), source.label, h("span", { children: "]" })],
  };
  return [url ? "a" : "span", props];
}

function codeBlock<E>(
  h: Make<E>,
  node: NodeOf<"codeBlock">,
  children: (E | string)[],
  { tools }: Around<E>,
): E {
  const { language, caption, open } = node;
  const code = h("code", { className: language && `language-${language}`, children });
  const inside = [h("pre", { tabIndex: 0, children: [code] }), ...(tools?.(node) ?? [])];
  if (caption) inside.unshift(h("div", { className: "cd-caption", children: caption }));
  return h("div", {
    className: "cd-code",
    dir: "ltr",
    "data-language": language,
    "data-open": open ? "" : undefined,
    children: inside,
  });
}

function link<E>(
  h: Make<E>,
  { status, url, host, label, misleading }: NodeOf<"link">,
  children: (E | string)[],
): E {
  const inside: (E | string)[] = [
    status === "allowed" ? h("a", { href: url, rel, children }) : h("span", { children }),
  ];
  if (host) inside.push(" ", h("span", { className: "cd-host", dir: "ltr", children: host }));
  marked(h, inside, misleading);
  if (status === "review") {
    const reveal = h("label", { children: [h("input", { type: "checkbox" }), label ?? ""] });
    inside.push(" ", reveal, " ", h("a", { href: url, rel, dir: "ltr", children: url }));
  } else marked(h, inside, label);
  const kind = status === "allowed" ? "link" : status;
  return span(h, `cd-${kind}${misleading === undefined ? "" : " cd-misleading"}`, inside);
}

function formula<E>(h: Make<E>, { tex, display, verbatim, mathml }: NodeOf<"math">, math?: MathConverter): E {
  const part = (node: MathNode): E | string => {
    if (typeof node === "string") return node;
    const { class: className, ...rest } = Object.assign(
      {},
      ...(node.flags ?? []).map((flag) => MATH_ATTRIBUTES[flag]),
    );
    return h(node.tag, { ...rest, className, children: node.children.map(part) });
  };
  const nodes = mathml ?? (verbatim ? undefined : math?.(tex, display === true));
  const inside = nodes
    ? h("math", { display: display ? "block" : undefined, children: nodes.map(part) })
    : h("code", { children: tex });
  const className = display ? "cd-math cd-display" : "cd-math";
  return h("span", { className, tabIndex: display ? 0 : undefined, dir: "ltr", children: [inside] });
}

/** Adds the label, if there is one, to `parts`. */
function marked<E>(h: Make<E>, parts: (E | string)[], label: string | undefined): (E | string)[] {
  if (label !== undefined) parts.push(" ", span(h, "cd-mark", label));
  return parts;
}

function span<E>(h: Make<E>, className: string, children: Props<E>["children"]): E {
  return h("span", { className, children });
}

function withoutWww(host: string): string {
  return host.startsWith("www.") ? host.slice("www.".length) : host;
}
