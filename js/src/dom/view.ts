import { distrustNode, distrustRoot } from "../tree/distrust.js";
import { type Make, type MathConverter, markupOf, type Props, sourceList } from "../tree/markup.js";
import { applyPatch, EMPTY_FRAME, type Frame } from "../tree/patch.js";
import type { Patch, Tree, TreeElement, TreeNode } from "../types.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";

export interface View {
  /** Applies a stream's next patch. */
  apply(patch: Patch): void;
  /** Shows a whole tree. */
  show(tree: Tree): void;
  /** What the patches have built. */
  readonly frame: Frame;
}

/** The element that holds a node's children, and those children. */
interface Slot {
  holder: Element | undefined;
  children: Shown[];
}

/** A node as it came and as it was rebuilt, and the DOM that shows it. */
interface Shown extends Slot {
  json: unknown;
  node: TreeNode;
  dom: ChildNode;
}

/** Stands where a node's children go. */
const CHILDREN = {} as Element;

/** Shows answers inside `element`, which it empties. It trusts no JSON and sets no inner HTML. */
export function createView(element: Element, { math }: { math?: MathConverter } = {}): View {
  const document = element.ownerDocument;
  const root: Slot = { holder: element, children: [] };
  let frame = EMPTY_FRAME;
  let around = { sources: frame.tree.sources, math };
  let list: ChildNode | null = null;
  /** The last element that was given `CHILDREN`. */
  let holder: Element | undefined;
  element.classList.add("cd-answer");
  element.replaceChildren();

  function update(next: Frame): void {
    const tree = distrustRoot(next.tree);
    const hasNewSources = tree.sources !== around.sources;
    if (hasNewSources) around = { sources: tree.sources, math };
    frame = next;
    reconcile(root, tree.children, 0);
    if (!hasNewSources) return;
    list?.remove();
    list = tree.sources.length > 0 ? element.appendChild(sourceList(make, tree as Tree)) : null;
  }

  /** Steps over the nodes that a patch left alone, which are the same objects as before. */
  function reconcile(slot: Slot, nodes: unknown[], depth: number): void {
    const { children } = slot;
    for (let index = 0; index < nodes.length; index++) {
      const old = children[index];
      const json = nodes[index];
      if (old && old.json === json) continue;
      const node = distrustNode(json, depth);
      const shown = old && edit(old, node) ? old : create(node);
      shown.json = json;
      if (typeof node === "object" && "children" in node) reconcile(shown, node.children, depth + 1);
      if (shown === old) continue;
      children[index] = shown;
      if (old) old.dom.replaceWith(shown.dom);
      else slot.holder?.insertBefore(shown.dom, slot === root ? list : null);
    }
    while (children.length > nodes.length) children.pop()?.dom.remove();
  }

  /** Changes a node in place where it can, so that a selection and a scroll position survive. */
  function edit(shown: Shown, node: TreeNode): boolean {
    const old = shown.node;
    if (typeof old === "string" && typeof node === "string") {
      const kept = node.slice(0, old.length) === old ? old.length : 0;
      (shown.dom as Text).replaceData(kept, old.length - kept, node.slice(kept));
    } else if (typeof old === "string" || typeof node === "string" || !shown.holder) {
      return false;
    } else {
      const change = changeBetween(old, node);
      if (change === "shell") return false;
      // Only on a change, so that reasoning which the reader has folded stays folded.
      if (change)
        setAttributes(shown.dom as Element, markupOf<Props<never>>(keepProps, node, [], around), true);
    }
    shown.node = node;
    return true;
  }

  function create(node: TreeNode): Shown {
    holder = undefined;
    const dom =
      typeof node === "string" ? document.createTextNode(node) : markupOf(make, node, [CHILDREN], around);
    return { json: undefined, node, dom, holder, children: [] };
  }

  function make(tag: string, props: Props<Element>): Element {
    // Of our tags, all of MathML's and none of HTML's start with an m.
    const made = tag[0] === "m" ? document.createElementNS(MATHML, tag) : document.createElement(tag);
    setAttributes(made, props, false);
    const { children = [] } = props;
    for (const child of typeof children === "string" ? [children] : children) {
      if (child === CHILDREN) holder = made;
      else made.append(child);
    }
    return made;
  }

  return {
    apply: (patch) => update(applyPatch(frame, patch)),
    show: (whole) => update({ tree: whole, findings: [] }),
    get frame() {
      return frame;
    },
  };
}

const keepProps: Make<Props<never>> = (_tag, props) => props as Props<never>;

/** How two elements differ apart from their children: in more than direction and open state, or only in those. */
function changeBetween(a: TreeElement, b: TreeElement): "shell" | "state" | undefined {
  let change: "state" | undefined;
  for (const key in { ...a, ...b }) {
    if (key === "children" || a[key as keyof TreeElement] === b[key as keyof TreeElement]) continue;
    if (key !== "dir" && key !== "open") return "shell";
    change = "state";
  }
  return change;
}

function setAttributes(element: Element, props: Props<unknown>, mayHaveAny: boolean): void {
  for (const prop in props) {
    if (prop === "children") continue;
    const name = prop === "className" ? "class" : prop;
    const value = props[prop];
    if (value !== false && value !== undefined)
      element.setAttribute(name, value === true ? "" : String(value));
    else if (mayHaveAny) element.removeAttribute(name);
  }
}
