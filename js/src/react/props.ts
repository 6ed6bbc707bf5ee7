import type { ComponentType, ReactNode } from "react";
import type { DEFAULT_LABELS } from "../generated.js";
import type { MathConverter, NodeOf } from "../tree/markup.js";
import type { Options, TreeElement, TreeSource } from "../types.js";

/** What an override receives: only checked values. */
export interface NodeProps<T extends TreeElement["type"]> {
  node: NodeOf<T>;
  /** The node's children, rendered. */
  children: ReactNode;
  /** What claimdown would show, marks and all, to wrap or to fall back on. */
  original: ReactNode;
}

export interface CitationProps extends NodeProps<"citation"> {
  source: TreeSource;
}

export interface SourcesProps {
  sources: TreeSource[];
  original: ReactNode;
}

export type Components = {
  [T in Exclude<TreeElement["type"], "citation">]?: ComponentType<NodeProps<T>>;
} & {
  citation?: ComponentType<CitationProps>;
  /** The list of cited records. */
  sources?: ComponentType<SourcesProps>;
};

export interface FenceProps {
  code: string;
  language: string;
  /** Whether the code is still arriving. */
  open: boolean;
  original: ReactNode;
}

export const TOKEN_KINDS = [
  "keyword",
  "string",
  "comment",
  "constant",
  "function",
  "parameter",
  "punctuation",
] as const;

/** A range of the code, in UTF-16 units. */
export interface Token {
  start: number;
  end: number;
  kind: (typeof TOKEN_KINDS)[number];
}

/** Gives ranges in order, never markup, so the code's characters cannot change. */
export type Highlighter = (code: string, language: string | undefined, open: boolean) => Token[] | undefined;

/** Gives each table of a whole answer as CSV. `claimdown/csv` exports one. */
export type CsvWriter = (text: string, options: Options) => Promise<string[]>;

export type ControlLabels = Partial<typeof DEFAULT_LABELS>;

/** How to show a tree. Objects may be inline; define the functions in them outside of render. */
export interface ViewProps {
  /** Whether more is coming. Shows a caret. */
  streaming?: boolean;
  components?: Components;
  /** A renderer for each fence language, in lower case. */
  fences?: Readonly<Record<string, ComponentType<FenceProps>>>;
  highlight?: Highlighter;
  /** From `claimdown/math`. Without it, a formula that has no MathML shows its TeX. */
  math?: MathConverter;
  /** Which buttons to show. `csv` saves a table, given the `csv` prop. Default: all. */
  copy?: boolean | readonly ("code" | "table" | "csv" | "answer")[];
  className?: string;
}
