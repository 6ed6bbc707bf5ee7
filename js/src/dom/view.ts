import { distrust } from "../tree/distrust.js";
import {
  type Attributes,
  CHILDREN,
  type Markup,
  type MathConverter,
  markupOf,
  sourceList,
  type Tag,
} from "../tree/markup.js";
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

/** A node, and the DOM that shows it. */
interface Shown extends Slot {
  node: TreeNode;
  dom: ChildNode;
}

interface Slot {
  holder?: Element;
  children: Shown[];
}

/** Shows answers inside `element`, which it empties. It trusts no JSON and sets no inner HTML. */
export function createView(element: Element, options: { math?: MathConverter } = {}): View {
  const document = element.ownerDocument;
  const root: Slot = { holder: element, children: [] };
  let frame = EMPTY_FRAME;
  let tree = frame.tree;
  let list: ChildNode | null = null;
  element.classList.add("cd-answer");
  element.replaceChildren();

  function update(next: Frame): void {
    const before = tree;
    tree = distrust(next.tree);
    frame = next;
    reconcile(root, tree.children, list);
    if (tree.sources === before.sources) return;
    list?.remove();
    list = tree.sources.length > 0 ? element.appendChild(build(sourceList(tree), { children: [] })) : null;
  }

  function reconcile({ holder, children }: Slot, nodes: TreeNode[], end: ChildNode | null): void {
    nodes.forEach((node, index) => {
      const old = children[index];
      if (old && (old.node === node || edit(old, node))) return;
      const fresh = create(node);
      children[index] = fresh;
      if (old) old.dom.replaceWith(fresh.dom);
      else holder?.insertBefore(fresh.dom, end);
    });
    for (const gone of children.splice(nodes.length)) gone.dom.remove();
  }

  /** Changes a node in place where it can, so that a selection and a scroll position survive. */
  function edit(shown: Shown, node: TreeNode): boolean {
    const old = shown.node;
    if (typeof old === "string" && typeof node === "string") {
      const kept = node.slice(0, old.length) === old ? old.length : 0;
      (shown.dom as Text).replaceData(kept, old.length - kept, node.slice(kept));
    } else if (
      typeof old === "object" &&
      typeof node === "object" &&
      "children" in node &&
      isSameShell(old, node)
    ) {
      // Only on a change, so that reasoning which the reader has folded stays folded.
      if (stateOf(old) !== stateOf(node))
        setAttributes(shown.dom as Element, markupOf(node, tree.sources)[1]);
      reconcile(shown, node.children, null);
    } else return false;
    shown.node = node;
    return true;
  }

  function create(node: TreeNode): Shown {
    if (typeof node === "string") return { node, dom: document.createTextNode(node), children: [] };
    const slot: Slot = { children: [] };
    const dom = build(markupOf(node, tree.sources, options.math), slot);
    if ("children" in node) reconcile(slot, node.children, null);
    return { node, dom, ...slot };
  }

  function build([name, attributes, ...inside]: Tag, slot: Slot): Element {
    // Of our tags, all of MathML's and none of HTML's start with an m.
    const built = name[0] === "m" ? document.createElementNS(MATHML, name) : document.createElement(name);
    setAttributes(built, attributes);
    for (const part of inside as Markup[]) {
      if (part === CHILDREN) slot.holder = built;
      else built.append(typeof part === "string" ? part : build(part, slot));
    }
    return built;
  }

  return {
    apply: (patch) => update(applyPatch(frame, patch)),
    show: (whole) => update({ tree: whole, findings: [] }),
    get frame() {
      return frame;
    },
  };
}

/** Whether two elements differ only in their children, direction and open state. */
function isSameShell(a: TreeElement, b: TreeElement): boolean {
  const [first, second] = [a, b] as Record<string, unknown>[] as [
    Record<string, unknown>,
    Record<string, unknown>,
  ];
  return Object.keys({ ...a, ...b }).every(
    (key) => first[key] === second[key] || key === "children" || key === "dir" || key === "open",
  );
}

function stateOf(node: TreeElement): string {
  return `${"dir" in node && node.dir} ${"open" in node && node.open}`;
}

function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : value === false || value === undefined ? null : String(value);
    if (text === null) element.removeAttribute(name);
    else element.setAttribute(name, text);
  }
}
