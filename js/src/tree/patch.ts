import type { Finding, Patch, Tree, TreeChange, TreeNode } from "../types.js";

/** A tree, and the findings that have settled. */
export interface Frame {
  tree: Tree;
  findings: Finding[];
}

/** Where a stream starts. */
export const EMPTY_FRAME: Frame = { tree: { version: 1, children: [], sources: [] }, findings: [] };

type Parent = { children: TreeNode[] };

/** The next frame. It shares every node that the patch leaves alone, and `frame` is not changed. */
export function applyPatch(frame: Frame, patch: Patch): Frame {
  return patch.reduce(applyChange, frame);
}

function applyChange({ tree, findings }: Frame, change: TreeChange): Frame {
  switch (change.op) {
    case "splice":
      return edit(change.path, (node) => ({
        ...node,
        children: spliced(node.children, change.index, change.remove, change.nodes),
      }));
    case "text":
      return edit(change.path, (node) => {
        const old = node.children[change.index];
        if (typeof old !== "string") throw misfit();
        const text = old.slice(0, old.length - (change.remove?.length ?? 0)) + change.text;
        return { ...node, children: node.children.with(change.index, text) };
      });
    case "state":
      return edit(change.path, (node) => {
        const { dir: _dir, open: _open, ...rest } = node as Parent & { dir?: unknown; open?: unknown };
        return { ...rest, ...(change.dir && { dir: change.dir }), ...(change.open && { open: true }) };
      });
    case "sources": {
      const { labels: _labels, ...rest } = tree;
      const sources = spliced(tree.sources, change.index, change.remove, change.sources);
      return { tree: { ...rest, sources, ...(sources.length > 0 && { labels: change.labels }) }, findings };
    }
    case "findings":
      return { tree, findings: spliced(findings, change.index, findings.length, change.findings) };
    default:
      throw misfit();
  }

  function edit(path: number[], update: (node: Parent) => Parent): Frame {
    const descend = (node: Parent, depth: number): Parent => {
      const index = path[depth];
      if (index === undefined) return update(node);
      const child = node.children[index];
      if (typeof child !== "object" || !("children" in child)) throw misfit();
      return { ...node, children: node.children.with(index, descend(child, depth + 1) as TreeNode) };
    };
    return { tree: descend(tree, 0) as Tree, findings };
  }
}

function spliced<T>(list: T[], index: number, remove: number, added: T[]): T[] {
  if (!(index <= list.length)) throw misfit();
  return list.slice(0, index).concat(added, list.slice(index + remove));
}

function misfit(): Error {
  return new Error("The patch does not fit the frame. Apply every patch of a stream once, in order.");
}
