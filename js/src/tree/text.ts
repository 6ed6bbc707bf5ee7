/** What the copy buttons copy. It is made from the tree, so it is what the reader saw. */

import { DEFAULT_LABELS } from "../generated.js";
import type { Tree, TreeNode, TreeSource } from "../types.js";
import { findSource, marksOf, type NodeOf } from "./markup.js";

/** An answer as plain text, with its sources and marks and without its closed reasoning. */
export function toText({ children, sources, labels = DEFAULT_LABELS }: Tree): string {
  const entry = (source: TreeSource) =>
    `[${source.label}] ${source.title}${[source.url, ...marksOf(source, labels)].map(note).join("")}`;
  const list = sources.length > 0 ? `\n\n${[labels.sources, ...sources.map(entry)].join("\n")}` : "";
  return blocks(children, sources, "\n\n") + list;
}

/** One node as plain text. A table is tab-separated, so that it pastes into a spreadsheet. */
export function textOf(node: TreeNode, sources: readonly TreeSource[]): string {
  if (typeof node === "string") return node;
  const inline = () => ("children" in node ? node.children.map((it) => textOf(it, sources)).join("") : "");
  switch (node.type) {
    case "blockquote":
      return indent("> ", "> ", blocks(node.children, sources, "\n\n"));
    case "alert":
      return indent("> ", "> ", `${node.label}\n${blocks(node.children, sources, "\n\n")}`);
    case "quotation":
      return indent("> ", "> ", inline());
    case "reasoning":
      return node.open ? blocks(node.children, sources, "\n\n") : "";
    case "list":
      return list(node, sources);
    case "item":
      return (
        (node.checked === undefined ? "" : node.checked ? "[x] " : "[ ] ") +
        blocks(node.children, sources, "\n")
      );
    case "table":
    case "tableHead":
    case "tableBody":
      return blocks(node.children, sources, "\n");
    case "row":
      return node.children.map((it) => cell(textOf(it, sources))).join("\t");
    case "rule":
      return "---";
    case "break":
      return "\n";
    case "gap":
      return `${node.label}: ${inline()}`;
    case "notice":
      return node.label;
    case "strikethrough":
      return `~~${inline()}~~`;
    case "superscript":
      return `^(${inline()})`;
    case "math":
      return node.display ? `\n$$${node.tex}$$\n` : `$${node.tex}$`;
    case "link":
      return (
        inline() +
        note(node.url ?? node.host) +
        note(node.misleading) +
        note(node.url ? undefined : node.label)
      );
    case "image":
    case "unverified":
    case "mark":
      return inline() + note(node.label);
    case "citation":
      return `[${findSource(sources, node.source)?.label ?? "?"}]`;
    case "paragraph":
      return inline().trim();
    default:
      return inline();
  }
}

function blocks(nodes: TreeNode[], sources: readonly TreeSource[], between: string): string {
  return nodes
    .map((node) => textOf(node, sources))
    .filter(Boolean)
    .join(between);
}

function list({ start, children }: NodeOf<"list">, sources: readonly TreeSource[]): string {
  let number = (start ?? 1) - 1;
  const item = (node: TreeNode) => {
    number = (typeof node === "object" && node.type === "item" ? node.number : undefined) ?? number + 1;
    const marker = start === undefined ? "- " : `${number}. `;
    return indent(marker, " ".repeat(marker.length), textOf(node, sources));
  };
  return children.map(item).join("\n");
}

/** A spreadsheet would run a cell that starts like a formula, or unwrap one that starts with a quote. */
function cell(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  const isNumber = /^[+-]?[\d.,]+%?$/.test(line);
  return /^[=+\-@"＝＋－＠]/.test(line) && !isNumber ? `'${line}` : line;
}

function indent(first: string, rest: string, text: string): string {
  return first + text.replaceAll("\n", `\n${rest}`);
}

function note(text: string | undefined): string {
  return text ? ` (${text})` : "";
}
