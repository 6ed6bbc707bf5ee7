// Generated from the npm package's dom/html.ts by its build. Do not edit.
export function applyHtmlPatch(element, patch) {
  for (const change of patch) {
    const node = change.path.reduce((parent, index) => parent.childNodes.item(index), element);
    if (change.op === "splice") {
      const template = element.ownerDocument.createElement("template");
      template.innerHTML = change.html;
      for (let left = change.remove; left > 0; left--) node.childNodes.item(change.index).remove();
      node.insertBefore(template.content, node.childNodes.item(change.index));
    } else if (change.op === "text") {
      const text = node;
      text.replaceData(text.length - change.remove.length, change.remove.length, change.text);
    } else if (change.value === null) {
      node.removeAttribute(change.name);
    } else {
      node.setAttribute(change.name, change.value);
    }
  }
}
