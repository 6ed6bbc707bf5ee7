"use client";

/** Saves a table as CSV. Rust writes the file, so nothing here decides what a cell may hold. */

import { createContext, type ReactNode, useContext } from "react";
import type { Tree, TreeElement, TreeNode } from "../types.js";
import { useIsInBrowser } from "./controls.js";

/** Time for the browser to start reading the file. */
const URL_LIFETIME_MS = 10_000;

interface Sheets {
  tree: Tree;
  /** One for each table of the tree, in order. */
  csv: string[] | (() => Promise<string[]>);
}

const SheetsContext = createContext<Sheets | undefined>(undefined);

export function Tables({ sheets, children }: { sheets: Sheets | undefined; children: ReactNode }): ReactNode {
  return <SheetsContext.Provider value={sheets}>{children}</SheetsContext.Provider>;
}

export function TableTools({ children }: { children: ReactNode }): ReactNode {
  return useIsInBrowser() && <span className="cd-tools">{children}</span>;
}

export function DownloadButton({ table, label }: { table: TreeElement; label: string }): ReactNode {
  const sheets = useContext(SheetsContext);
  if (!useIsInBrowser() || !sheets) return null;
  const save = async () => {
    const all = typeof sheets.csv === "function" ? await sheets.csv() : sheets.csv;
    const csv = all[sheets.tree.children.flatMap(tablesIn).indexOf(table)] ?? "";
    // Without the byte order mark, Excel reads the file in the system's own encoding.
    const href = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
    Object.assign(document.createElement("a"), { href, download: "table.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME_MS);
  };
  return (
    <button type="button" className="cd-copy" onClick={() => save().catch(console.error)}>
      {label}
    </button>
  );
}

function tablesIn(node: TreeNode): TreeNode[] {
  if (typeof node === "string" || !("children" in node)) return [];
  return node.type === "table" ? [node] : node.children.flatMap(tablesIn);
}
