/** The fixed switch from nodes to elements, for React and the DOM alike. It matches the Rust renderer. */

import { DEFAULT_LABELS, MATH_ATTRIBUTES } from "../generated.js";
import type { MathNode, Tree, TreeElement, TreeSource } from "../types.js";
import { once } from "./once.js";

/** Stands where a node's children go: always last in its element. */
export const CHILDREN = 0;

export type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;
export type Tag = readonly [name: string, attributes: Attributes, ...inside: Markup[]];
export type Markup = Tag | string | typeof CHILDREN;

/** Converts TeX to MathML nodes. `claimdown/math` exports one. */
export type MathConverter = (tex: string, isDisplay: boolean) => MathNode[] | undefined;

export type NodeOf<T extends TreeElement["type"]> = Extract<TreeElement, { type: T }>;

const rel = "noopener noreferrer nofollow";

const PLAIN = {
  paragraph: "p",
  blockquote: "blockquote",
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

export function markupOf(node: TreeElement, sources: readonly TreeSource[], math?: MathConverter): Tag {
  const dir = "dir" in node ? node.dir : undefined;
  switch (node.type) {
    case "heading":
      return [`h${node.level}`, { dir }, CHILDREN];
    case "alert":
      return [
        "blockquote",
        { dir, class: `cd-alert cd-${node.kind}` },
        ["p", { class: "cd-title" }, node.label],
        CHILDREN,
      ];
    case "list":
      if (node.start === undefined) return ["ul", { dir }, CHILDREN];
      return ["ol", { dir, start: node.start === 1 ? undefined : node.start }, CHILDREN];
    case "item": {
      if (node.checked === undefined) return ["li", { value: node.number }, CHILDREN];
      const box = { type: "checkbox", disabled: true, "aria-label": node.label, checked: node.checked };
      return ["li", { value: node.number, class: "cd-task" }, ["input", box], CHILDREN];
    }
    case "codeBlock":
      return [
        "div",
        {
          class: "cd-code",
          dir: "ltr",
          "data-language": node.language,
          "data-open": node.open ? "" : undefined,
        },
        ...(node.caption ? [["div", { class: "cd-caption" }, node.caption] as const] : []),
        ["pre", { tabindex: 0 }, ["code", { class: node.language && `language-${node.language}` }, CHILDREN]],
      ];
    case "table":
      return ["div", { dir, class: "cd-table", tabindex: 0 }, ["table", {}, CHILDREN]];
    case "cell":
      return [node.header ? "th" : "td", { dir, class: node.align && `cd-${node.align}` }, CHILDREN];
    case "rule":
      return ["hr", {}];
    case "reasoning":
      return ["details", { class: "cd-reasoning", open: node.open }, ["summary", {}, node.label], CHILDREN];
    case "claim":
      return [
        "p",
        { dir, class: "cd-claim", "data-stance": node.stance, "data-support": node.support },
        CHILDREN,
      ];
    case "quotation":
      return ["blockquote", { dir, class: "cd-quote" }, CHILDREN];
    case "gap":
      return ["p", { dir, class: "cd-gap" }, ["span", { class: "cd-title" }, `${node.label} `], CHILDREN];
    case "notice":
      return ["p", { class: "cd-notice", "data-notice": node.kind, dir: "auto" }, node.label];
    case "code":
      return ["code", { dir: "ltr" }, CHILDREN];
    case "break":
      return ["br", {}];
    case "math":
      return formula(node, math);
    case "link":
      return link(node);
    case "image":
    case "unverified":
      return ["span", { class: `cd-${node.type}` }, ["span", {}, CHILDREN], ...mark(node.label)];
    case "citation":
      return citation(findSource(sources, node.source));
    case "mark":
      return ["span", { class: `cd-mark cd-${node.kind}` }, ` ${node.label}`];
    default:
      return [PLAIN[node.type], { dir }, CHILDREN];
  }
}

const indexes = new WeakMap<readonly TreeSource[], Map<string, TreeSource>>();

export function findSource(sources: readonly TreeSource[], id: string): TreeSource | undefined {
  return once(indexes, sources, () => new Map(sources.map((source) => [source.id, source]))).get(id);
}

export function sourceList({ sources, labels = DEFAULT_LABELS }: Tree): Tag {
  const entry = (source: TreeSource): Tag => [
    "li",
    { "data-source": source.id },
    ["span", { class: "cd-number" }, source.label],
    " ",
    recordLink(source, { dir: "auto" }, source.title),
    ...(source.host && withoutWww(source.host) !== withoutWww(source.title)
      ? [" ", ["span", { class: "cd-site" }, source.host] as const]
      : []),
    ...marksOf(source, labels).flatMap(mark),
  ];
  const title: Tag = ["p", { class: "cd-title", dir: "auto" }, labels.sources];
  return ["div", { class: "cd-sources" }, title, ["ul", {}, ...sources.map(entry)]];
}

/** The words that stand beside a record. */
export function marksOf(source: TreeSource, labels: Tree["labels"] = DEFAULT_LABELS): string[] {
  return (["derived", "outdated"] as const).filter((it) => source[it]).map((it) => labels[it]);
}

export function citation(source: TreeSource | undefined): Tag {
  if (!source) return ["span", { class: "cd-unverified" }, "[?]"];
  const attributes = {
    class: `cd-cite${source.derived ? " cd-derived" : ""}${source.outdated ? " cd-outdated" : ""}`,
    "data-source": source.id,
    title: source.title,
  };
  return recordLink(source, attributes, ["span", {}, "["], source.label, ["span", {}, "]"]);
}

function recordLink({ url }: TreeSource, attributes: Attributes, ...inside: Markup[]): Tag {
  return url ? ["a", { href: url, rel, ...attributes }, ...inside] : ["span", attributes, ...inside];
}

function link({ status, url, host, label, misleading }: NodeOf<"link">): Tag {
  const kind = status === "allowed" ? "link" : status;
  const reveal: Markup[] = [
    " ",
    ["label", {}, ["input", { type: "checkbox" }], label ?? ""],
    " ",
    ["a", { href: url, rel, dir: "ltr" }, url ?? ""],
  ];
  return [
    "span",
    { class: `cd-${kind}${misleading === undefined ? "" : " cd-misleading"}` },
    status === "allowed" ? ["a", { href: url, rel }, CHILDREN] : ["span", {}, CHILDREN],
    ...(host ? [" ", ["span", { class: "cd-host", dir: "ltr" }, host] as const] : []),
    ...mark(misleading),
    ...(status === "review" ? reveal : mark(label)),
  ];
}

function formula({ tex, display, verbatim, mathml }: NodeOf<"math">, math?: MathConverter): Tag {
  const nodes = mathml ?? (verbatim ? undefined : math?.(tex, display === true));
  return [
    "span",
    display ? { class: "cd-math cd-display", tabindex: 0, dir: "ltr" } : { class: "cd-math", dir: "ltr" },
    nodes
      ? ["math", { display: display ? "block" : undefined }, ...nodes.map(mathMarkup)]
      : ["code", {}, tex],
  ];
}

function mathMarkup(node: MathNode): Markup {
  if (typeof node === "string") return node;
  const attributes = Object.assign({}, ...(node.flags ?? []).map((flag) => MATH_ATTRIBUTES[flag]));
  return [node.tag, attributes, ...node.children.map(mathMarkup)];
}

function mark(label: string | undefined): Markup[] {
  return label === undefined ? [] : [" ", ["span", { class: "cd-mark" }, label]];
}

function withoutWww(host: string): string {
  return host.replace(/^(www\.)+/, "");
}
