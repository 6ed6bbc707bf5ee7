import type { HtmlPatch } from "../types.js";

/**
 * Applies an HTML patch to `element`, which starts as an empty `<div class="cd-answer">`.
 *
 * This parses HTML, so take patches only from your own server. `createView` trusts nothing.
 */
export function applyHtmlPatch(element: Element, patch: HtmlPatch): void {
  for (const change of patch) {
    const node = change.path.reduce<Node>((parent, index) => parent.childNodes.item(index), element);
    if (change.op === "splice") {
      const template = element.ownerDocument.createElement("template");
      template.innerHTML = change.html;
      for (let left = change.remove; left > 0; left--) node.childNodes.item(change.index).remove();
      node.insertBefore(template.content, node.childNodes.item(change.index));
    } else if (change.op === "text") {
      const text = node as Text;
      text.replaceData(text.length - change.remove.length, change.remove.length, change.text);
    } else if (change.value === null) {
      (node as Element).removeAttribute(change.name);
    } else {
      (node as Element).setAttribute(change.name, change.value);
    }
  }
}
