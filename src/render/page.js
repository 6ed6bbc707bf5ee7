// Generated from the npm package's page.ts by its build. Do not edit.
// src/view/faults.ts
function reporter(onError) {
  const reported = /* @__PURE__ */ new Set();
  return (culprit, error) => {
    if (reported.has(culprit)) return;
    reported.add(culprit);
    queueMicrotask(() => onError(error instanceof Error ? error : new Error(String(error))));
  };
}
function attempt(culprit, report, run) {
  try {
    return run();
  } catch (error) {
    report(culprit, error);
    return void 0;
  }
}

// src/generated.ts
var MATH_TAGS = [
  "mi",
  "mn",
  "mo",
  "mtext",
  "mspace",
  "mrow",
  "mfrac",
  "msqrt",
  "mroot",
  "msub",
  "msup",
  "msubsup",
  "munder",
  "mover",
  "munderover",
  "mtable",
  "mtr",
  "mtd"
];
var MATH_ATTRIBUTES = {
  "accent": {
    "accent": "true"
  },
  "accent_under": {
    "accentunder": "true"
  },
  "aligned": {
    "class": "cd-aligned"
  },
  "big": {
    "maxsize": "1.2em",
    "minsize": "1.2em"
  },
  "bigger": {
    "maxsize": "1.8em",
    "minsize": "1.8em"
  },
  "biggest": {
    "maxsize": "2.4em",
    "minsize": "2.4em"
  },
  "bold": {
    "class": "cd-bold"
  },
  "boxed": {
    "class": "cd-boxed"
  },
  "cancelled": {
    "class": "cd-cancelled"
  },
  "display_style": {
    "displaystyle": "true"
  },
  "double_quad": {
    "width": "2em"
  },
  "italic": {
    "class": "cd-italic"
  },
  "left": {
    "class": "cd-left"
  },
  "no_bar": {
    "linethickness": "0"
  },
  "overlined": {
    "class": "cd-overlined"
  },
  "quad": {
    "width": "1em"
  },
  "right": {
    "class": "cd-right"
  },
  "rigid": {
    "stretchy": "false"
  },
  "rule_above": {
    "data-rule-above": ""
  },
  "rule_below": {
    "data-rule-below": ""
  },
  "rule_left": {
    "data-rule-left": ""
  },
  "rule_right": {
    "data-rule-right": ""
  },
  "stretchy": {
    "stretchy": "true"
  },
  "text_style": {
    "displaystyle": "false"
  },
  "thin_space": {
    "width": "0.17em"
  },
  "tight": {
    "lspace": "0",
    "rspace": "0"
  },
  "underlined": {
    "class": "cd-underlined"
  },
  "upright": {
    "mathvariant": "normal"
  },
  "word_space": {
    "width": "0.33em"
  }
};
var FORBIDDEN_SCHEMES = [
  "http",
  "https",
  "javascript",
  "data",
  "file",
  "blob",
  "vbscript",
  "about",
  "filesystem",
  "view-source",
  "ftp",
  "ws",
  "wss"
];
var DEFAULT_LABELS = {
  "copied": "Copied",
  "copy_answer": "Copy answer",
  "copy_code": "Copy code",
  "copy_table": "Copy table",
  "derived": "derived",
  "download_table": "Download CSV",
  "failed": "This answer could not be completed.",
  "outdated": "changed since this answer",
  "sources": "Sources"
};

// src/tree/once.ts
function once(cache, key, make) {
  const known = cache.get(key);
  if (known !== void 0) return known;
  const value = make(key);
  cache.set(key, value);
  return value;
}

// src/tree/distrust.ts
var MAX_DEPTH = 256;
var text = (value) => typeof value === "string" ? value : void 0;
var label = (value) => text(value) ?? "";
var flag = (value) => value === true ? true : void 0;
var count = (value) => Number.isSafeInteger(value) && value >= 0 ? value : void 0;
var optional = (...known) => (value) => known.includes(value) ? value : void 0;
var oneOf = (...known) => (value) => known.includes(value) ? value : known[0];
var dir = optional("ltr", "rtl");
var FIELDS = {
  paragraph: { dir },
  heading: { dir, level: oneOf(6, 1, 2, 3, 4, 5) },
  blockquote: { dir },
  alert: { dir, label, kind: oneOf("note", "tip", "important", "warning", "caution") },
  list: { dir, start: count },
  item: { number: count, checked: optional(true, false), label: text },
  codeBlock: { language: (it) => /^[a-z0-9+#._-]{1,32}$/.exec(label(it))?.[0], caption: text, open: flag },
  table: { dir },
  tableHead: {},
  tableBody: {},
  row: {},
  cell: { dir, header: flag, align: optional("left", "center", "right") },
  rule: {},
  reasoning: { label, open: flag },
  details: {},
  summary: { dir },
  claim: {
    dir,
    stance: oneOf("stated", "inferred", "disputed"),
    support: oneOf("unsupported", "cited", "pending")
  },
  quotation: { dir },
  gap: { dir, label },
  notice: {
    label,
    kind: oneOf("failed", "refusal", "quote_mismatch", "incomplete", "declined", "withheld", "stopped")
  },
  emphasis: {},
  strong: {},
  strikethrough: {},
  underline: {},
  subscript: {},
  superscript: {},
  keyboard: {},
  code: {},
  break: {},
  math: { tex: label, display: flag, verbatim: flag, mathml: (it) => mathNodes(it, 0) },
  link: {
    status: oneOf("refused", "allowed", "review"),
    url: text,
    host: text,
    label: text,
    reason: optional("host", "path", "query", "scheme", "address"),
    why: text,
    misleading: text
  },
  image: { label, source: (it) => it ? distrustSource(it) : void 0 },
  citation: { source: label, passages, url: (it) => recordAddress(it)?.url, other },
  unverified: { label },
  absent: { label },
  pending: { label },
  mark: {
    label,
    kind: oneOf("unsupported", "inferred", "disputed", "removed", "supported", "contradicted", "not_found")
  }
};
var LEAVES = ["rule", "notice", "break", "math", "citation", "mark"];
var rebuiltNodes = /* @__PURE__ */ new WeakMap();
function distrustNode(json, depth = 0) {
  const type = label(json.type);
  if (!Object.hasOwn(FIELDS, type)) return wordsOf(json, depth);
  const fields = FIELDS[type];
  const node = { type };
  for (const name in fields) {
    const value = fields[name]?.(json[name]);
    if (value !== void 0) node[name] = value;
  }
  if (type === "link") {
    const address = node.status === "refused" ? void 0 : parse(node.url);
    Object.assign(node, address ?? { status: "refused", url: void 0 });
  }
  if (type === "code" || type === "codeBlock")
    node.children = [wordsOf({ children: json.children }, depth)].filter(Boolean);
  else if (!LEAVES.includes(type))
    node.children = depth < MAX_DEPTH ? nodes(array(json.children), depth + 1) : ["\u2026"];
  return node;
}
function nodes(list2, depth) {
  const rebuild = (json) => distrustNode(json, depth);
  return list2.map((it) => text(it) ?? once(rebuiltNodes, object(it), rebuild));
}
function wordsOf(json, depth) {
  if (typeof json === "string" || depth > MAX_DEPTH) return text(json) ?? "\u2026";
  const { children, ...fields } = object(json);
  const own = [fields.text, fields.value, fields.alt, fields.tex, fields.label].map(label).join("");
  return own + array(children).map((child) => wordsOf(child, depth + 1)).join("");
}
function distrustSource(unknown) {
  const json = object(unknown);
  return {
    id: label(json.id),
    label: label(json.label),
    title: label(json.title),
    ...recordAddress(json.url),
    locator: text(json.locator),
    document: count(json.document),
    excerpt: text(json.excerpt),
    revision: text(json.revision),
    derived: flag(json.derived),
    outdated: flag(json.outdated),
    kind: text(json.kind),
    data: json.data
  };
}
function passages(json) {
  const passage = ({ start, end, text: text2, shared }) => ({
    start: count(start) ?? 0,
    end: count(end) ?? 0,
    text: label(text2),
    shared: array(shared).map((range) => [count(array(range)[0]) ?? 0, count(array(range)[1]) ?? 0])
  });
  return Array.isArray(json) ? json.map((it) => passage(object(it))) : void 0;
}
function other(json) {
  if (!json) return void 0;
  const { id, title, url, label: words } = object(json);
  return { id: label(id), title: label(title), url: recordAddress(url)?.url, label: label(words) };
}
function recordAddress(json) {
  return /^(https?:|\/)/.test(label(json)) ? parse(json) : void 0;
}
function parse(json) {
  const typed = label(json);
  const isRoute = typed.startsWith("/");
  try {
    const url = new URL(isRoute ? `https://route.invalid${typed}` : typed);
    const isWeb = /^https?:$/.test(url.protocol);
    if (isRoute) {
      return url.pathname.startsWith("//") ? void 0 : { url: url.href.slice(url.origin.length), host: void 0 };
    }
    const isSafe = isWeb ? !url.username && !url.password : !FORBIDDEN_SCHEMES.includes(url.protocol.slice(0, -1));
    return isSafe ? { url: url.href, host: isWeb ? url.host : url.protocol } : void 0;
  } catch {
    return void 0;
  }
}
function mathNodes(json, depth) {
  if (!Array.isArray(json) || depth > MAX_DEPTH) return void 0;
  const list2 = json.map((node) => {
    if (typeof node === "string") return node;
    const { tag, flags, children } = object(node);
    const inside = mathNodes(children, depth + 1);
    const known = array(flags).filter((it) => Object.hasOwn(MATH_ATTRIBUTES, label(it)));
    return inside && MATH_TAGS.some((it) => it === tag) ? { tag, flags: known, children: inside } : void 0;
  });
  return list2.includes(void 0) ? void 0 : list2;
}
function object(json) {
  return typeof json === "object" && json !== null ? json : {};
}
function array(json) {
  return Array.isArray(json) ? json : [];
}

// src/tree/make.ts
var REL = "noopener noreferrer nofollow";
function span(h, className, children) {
  return h("span", { className, children });
}
function linkTo(url, props) {
  return url ? ["a", { href: url, rel: REL, ...props }] : ["span", props];
}
function linking(h, newTab, anchor) {
  if (!newTab && !anchor) return h;
  return (tag, props) => {
    if (tag !== "a") return h(tag, props);
    if (newTab) props.target = "_blank";
    return anchor && props.className !== "cd-url" ? anchor(props) : h(tag, props);
  };
}

// src/tree/share.ts
var MAX_DEPTH2 = 1100;
function isSame(a, b, depth = 0) {
  if (Object.is(a, b)) return true;
  if (depth > MAX_DEPTH2 || !isPlain(a) || !isPlain(b)) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    const hasSameLength = Array.isArray(a) && Array.isArray(b) && a.length === b.length;
    return hasSameLength && a.every((item, index) => isSame(item, b[index], depth + 1));
  }
  for (const key in a) if (!(key in b && isSame(a[key], b[key], depth + 1))) return false;
  for (const key in b) if (!(key in a)) return false;
  return true;
}
function isPlain(value) {
  if (typeof value !== "object" || value === null) return false;
  return Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype && !("$$typeof" in value);
}

// src/tree/sources.ts
var indexes = /* @__PURE__ */ new WeakMap();
function findSource(sources, id) {
  return once(indexes, sources, () => new Map(sources.map((source) => [source.id, source]))).get(id);
}
function marksOf(source, labels = DEFAULT_LABELS) {
  const marks = source.derived ? [labels.derived] : [];
  return source.outdated ? [...marks, labels.outdated] : marks;
}

// src/view/options.ts
var { failed, copy_code, copy_table, download_table, copy_answer, copied } = DEFAULT_LABELS;
var CONTROL_LABELS = {
  ...{ failed, copy_code, copy_table, download_table, copy_answer, copied },
  copy_failed: "Could not copy",
  leaves_for: "This link leads to",
  open_link: "Open",
  copy_link: "Copy"
};
function labelOf(name, labels) {
  return labels?.[name] ?? CONTROL_LABELS[name];
}

// src/view/card.ts
function chipControls(source, url) {
  const own = source.url ? { href: url ?? source.url } : { role: "button", tabIndex: 0 };
  return { ...own, title: void 0, "aria-label": `[${source.label}] ${source.title}` };
}
function readChip(chip, root, records) {
  const { source = once(unlisted, chip, ownRecord), marks } = recordOf(idOf(chip), root, records);
  const evidence = { ...parsed(chip.getAttribute("data-evidence")), type: "citation" };
  const { passages: passages2 = [], url = source.url, other: other2 } = distrustNode(evidence);
  return { citation: { source, passages: passages2, locator: source.locator, url, other: other2 }, marks };
}
var unlisted = /* @__PURE__ */ new WeakMap();
function ownRecord(chip) {
  const [title, url] = [chip.getAttribute("title"), chip.getAttribute("href")];
  return distrustSource({ id: idOf(chip), label: chip.textContent?.slice(1, -1), title, url });
}
function idOf(chip) {
  return chip.getAttribute("data-source") ?? "";
}
function parsed(json) {
  try {
    return JSON.parse(json ?? "{}");
  } catch {
    return {};
  }
}
function recordOf(id, root, records) {
  const known = records && findSource(records.sources, id);
  if (known) return { source: known, marks: marksOf(known, records.labels) };
  const entry = root.querySelector(`.cd-sources li[data-source="${CSS.escape(id)}"]`);
  if (!entry) return { marks: [] };
  const text2 = (selector) => entry.querySelector(selector)?.textContent;
  const source = distrustSource({
    id,
    label: text2(".cd-number"),
    title: entry.querySelector("[title]")?.getAttribute("title") ?? text2("[dir]"),
    url: entry.querySelector("a")?.getAttribute("href"),
    locator: text2(".cd-locator"),
    excerpt: entry.getAttribute("data-excerpt")
  });
  return { source, marks: [...entry.querySelectorAll(".cd-mark")].map((mark) => mark.textContent ?? "") };
}
function card(h, { citation, marks }) {
  const { source, passages: passages2, locator, url, other: other2 } = citation;
  const origin = [source.host, locator, ...marks].filter(Boolean).join(" \xB7 ");
  const children = origin ? [h("span", { className: "cd-site", dir: "auto", children: origin })] : [];
  children.push(h(...linkTo(url, { className: "cd-name", dir: "auto", children: source.title })));
  const quotes = passages2.map((passage) => stressed(h, passage));
  if (quotes.length === 0 && source.excerpt) quotes.push([source.excerpt]);
  for (const quote of quotes) children.push(h("q", { dir: "auto", children: quote }));
  if (other2) {
    const name = h(...linkTo(other2.url, { dir: "auto", children: other2.title }));
    children.push(span(h, "cd-other", [`${other2.label} `, name]));
  }
  return h("div", { className: "cd-card", role: "dialog", "aria-label": source.title, children });
}
function stressed(h, { text: text2, shared }) {
  const parts = [];
  let done = 0;
  for (const [start, end] of shared) {
    if (start < done || end <= start) continue;
    parts.push(text2.slice(done, start), h("mark", { children: text2.slice(start, end) }));
    done = end;
  }
  return [...parts, text2.slice(done)];
}
function panel(h, url, labels) {
  const { href, protocol, host } = url;
  const title = labelOf("leaves_for", labels);
  const start = href.indexOf(host, protocol.length);
  const address = [href.slice(0, start), h("strong", { children: host }), href.slice(start + host.length)];
  const actions = [
    h("button", {
      type: "button",
      "data-url": href,
      "aria-live": "polite",
      children: labelOf("copy_link", labels)
    }),
    h("a", { href, rel: REL, children: labelOf("open_link", labels) })
  ];
  const children = [
    span(h, "cd-site", title),
    h("span", { className: "cd-address", dir: "ltr", children: address }),
    span(h, "cd-actions", actions)
  ];
  return h("div", { className: "cd-card", role: "dialog", "aria-label": title, tabIndex: -1, children });
}

// src/view/popup.ts
var LINGER_MS = 150;
var MARGIN_PX = 8;
var open;
var count2 = 0;
function popupOf(trigger) {
  return open?.trigger === trigger ? open : void 0;
}
function hasPinnedPopup() {
  return open?.isPinned === true;
}
function closePopup(host = open?.host) {
  if (!open || open.host !== host) return;
  const { closing } = open;
  open = void 0;
  closing.abort();
  host.hide();
}
function openPopup(root, host, popup) {
  closePopup();
  const closing = new AbortController();
  const own = { ...popup, host, closing };
  open = own;
  host.show(popup.markup, (element) => {
    if (closing.signal.aborted) return;
    present(element, own, closing.signal);
    follow(root, element, own, closing.signal);
    listenForLeaving(element, own, closing.signal);
  });
}
function present(element, { trigger, takesFocus }, signal) {
  element.id = `cd-card-${++count2}`;
  element.dir = getComputedStyle(trigger).direction;
  element.popover = "manual";
  element.showPopover?.({ source: trigger });
  place(element, trigger);
  trigger.setAttribute("aria-describedby", element.id);
  if (takesFocus) element.focus({ preventScroll: true });
  signal.addEventListener("abort", () => trigger.removeAttribute("aria-describedby"));
}
function follow(root, element, { trigger, isCurrent }, signal) {
  const move = () => trigger.isConnected && isCurrent() ? place(element, trigger) : closePopup();
  const changes = new MutationObserver((records) => records.some((it) => it.target !== element) && move());
  changes.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  const sight = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting || closePopup());
  sight.observe(trigger);
  root.ownerDocument.addEventListener("scroll", move, { signal, capture: true });
  root.ownerDocument.defaultView?.addEventListener("resize", move, { signal });
  signal.addEventListener("abort", () => {
    changes.disconnect();
    sight.disconnect();
  });
}
function listenForLeaving(element, popup, signal) {
  const { trigger } = popup;
  const document2 = element.ownerDocument;
  const options = { signal, capture: true };
  const closeIfOutside = (event) => event.composedPath().some((it) => it === trigger || it === element) || closePopup();
  const isAttended = () => [trigger, element].some((it) => it.matches(":hover, :focus-visible, :has(:focus-visible)"));
  const linger = () => setTimeout(() => signal.aborted || popup.isPinned || isAttended() || closePopup(), LINGER_MS);
  const closeOnEscape = ({ key }) => {
    if (key !== "Escape") return;
    if (element.matches(":focus-within")) trigger.focus();
    closePopup();
  };
  for (const target of [trigger, element]) target.addEventListener("pointerleave", linger, { signal });
  trigger.addEventListener("blur", linger, { signal });
  document2.addEventListener("pointerdown", closeIfOutside, options);
  document2.addEventListener("focusin", closeIfOutside, options);
  document2.addEventListener("keydown", closeOnEscape, options);
}
function place(element, trigger) {
  const anchor = trigger.getBoundingClientRect();
  const { width, height } = element.getBoundingClientRect();
  const { clientWidth } = element.ownerDocument.documentElement;
  const left = Math.min(anchor.left + (anchor.width - width) / 2, clientWidth - width - MARGIN_PX);
  const below = anchor.bottom + MARGIN_PX;
  const above = anchor.top - MARGIN_PX - height;
  const top = below + height <= innerHeight ? below : above >= 0 ? above : innerHeight - height;
  element.style.left = `${Math.max(left, MARGIN_PX)}px`;
  element.style.top = `${Math.max(top, 0)}px`;
}

// src/view/selection.ts
var hasSelection = /* @__PURE__ */ new WeakMap();
function watchSelection(document2) {
  if (hasSelection.has(document2)) return;
  hasSelection.set(document2, false);
  document2.addEventListener("selectionchange", () => {
    hasSelection.set(document2, document2.getSelection()?.isCollapsed === false);
  });
}

// src/tree/sketch.ts
var UNREAD_TAGS = ["button", "img", "script", "style", "svg", "template"];
var UNREAD_CLASSES = ["cd-tools", "cd-card", "cd-url"];
function sketchOfElement(element) {
  const attributes = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
  const children = [...element.childNodes].flatMap((child) => {
    if (child.nodeType === child.TEXT_NODE) return [child.data];
    return child.nodeType === child.ELEMENT_NODE ? [sketchOfElement(child)] : [];
  });
  return { tag: element.localName, attributes, children };
}
function asRead(part) {
  if (typeof part === "string") return [part];
  const { tag, attributes } = part;
  const isFolded = tag === "details" && attributes.open === void 0;
  if (UNREAD_TAGS.includes(tag) || has(part, ...UNREAD_CLASSES) || "hidden" in attributes) return [];
  if (isFolded && has(part, "cd-reasoning")) return [];
  if (tag === "input")
    return attributes.type === "checkbox" ? ["checked" in attributes ? "[x] " : "[ ] "] : [];
  const spelled = spelling(part);
  const shown = part.children.slice(0, isFolded ? 1 : void 0);
  if (has(part, "cd-absent")) shown.push(` (${attributes.title})`);
  return [{ ...part, children: spelled === void 0 ? shown.flatMap(asRead) : [spelled] }];
}
function spelling(sketch2) {
  if (has(sketch2, "cd-mark", "cd-host", "cd-site")) return wordsOf2(sketch2).replace(/\S.*/s, "($&)");
  if (has(sketch2, "cd-number")) return `[${wordsOf2(sketch2)}]`;
  if (sketch2.tag === "span" && has(sketch2, "cd-title")) return `${wordsOf2(sketch2).trim()}: `;
  if (!has(sketch2, "cd-math")) return void 0;
  const tex = sketch2.attributes["data-tex"] ?? wordsOf2(sketch2);
  return has(sketch2, "cd-display") ? `
$$${tex}$$
` : `$${tex}$`;
}
function has(part, ...classes) {
  const own = typeof part === "object" ? part.attributes.class : void 0;
  return own?.split(" ").some((name) => classes.includes(name)) ?? false;
}
function wordsOf2(part) {
  return typeof part === "string" ? part : part.children.map(wordsOf2).join("");
}
function findAll(part, test) {
  if (typeof part === "string") return [];
  return test(part) ? [part] : part.children.flatMap((child) => findAll(child, test));
}

// src/tree/text.ts
var BLOCK = /^(?:blockquote|details|div|h[1-6]|hr|li|ol|p|pre|section|summary|table|ul)$/;
function textOf(part) {
  if (typeof part === "string") return part;
  const { tag, attributes, children } = part;
  switch (tag) {
    case "br":
      return "\n";
    case "hr":
      return "---";
    case "pre":
      return wordsOf2(part);
    case "blockquote":
      return indent("> ", "> ", flow(children, "\n\n"));
    case "ol":
    case "ul":
      return list(part);
    case "table":
      return rowsOf(part).map((cells) => cells.map(cellText).join("	")).join("\n");
    case "del":
      return `~~${flow(children)}~~`;
    case "sup":
      return `^(${flow(children)})`;
    case "a": {
      const label2 = flow(children);
      const { href = label2 } = attributes;
      return href === label2 || has(part, "cd-cite") ? label2 : `${label2} (${href})`;
    }
    case "p":
      return flow(children).trim();
    default:
      return flow(children, has(part, "cd-code") ? "\n" : "\n\n");
  }
}
function rowsOf(table) {
  const cellsOf = (row) => findAll(row, ({ tag }) => tag === "td" || tag === "th");
  return findAll(table, ({ tag }) => tag === "tr").map(cellsOf);
}
function cellText(cell) {
  return textOf(cell).replace(/[\t\n]/g, " ").trim();
}
function flow(parts, gap = "\n") {
  const hasAddress = parts.some(
    (part) => typeof part === "object" && part.tag === "a" && !has(part, "cd-cite")
  );
  const repeats = (part) => hasAddress && has(part, "cd-host", "cd-site");
  let text2 = "";
  let after = "";
  parts.forEach((part, index) => {
    const own = repeats(part) || part === " " && repeats(parts[index + 1]) ? "" : textOf(part);
    if (!own) return;
    const isBlock = typeof part === "object" && BLOCK.test(part.tag);
    text2 += text2 ? (after || (isBlock ? gap : "")) + own : own;
    after = !isBlock ? "" : has(part, "cd-title") ? "\n" : gap;
  });
  return text2;
}
function list({ tag, attributes, children }) {
  let number = Number(attributes.start ?? 1) - 1;
  const item = (part) => {
    if (typeof part === "string") return part;
    number = Number(part.attributes.value ?? number + 1);
    if ("data-source" in part.attributes) return flow(part.children);
    const marker = tag === "ol" ? `${number}. ` : "- ";
    const box = has(part, "cd-task") ? part.children.slice(0, 1) : [];
    return indent(marker, " ".repeat(marker.length), flow(box) + flow(part.children.slice(box.length)));
  };
  return children.map(item).join("\n");
}
function indent(first, rest, text2) {
  return first + text2.replaceAll("\n", `
${rest}`);
}

// src/tree/sheet.ts
var FORMULA = /^[=+\-@＝＋－＠]/;
var SIGNS = /^[+-]+$/;
var QUANTITY = /^[+-]\s?[$€£¥₹₩]?\.?\d[\d.,\s]*(?:[eE][+-]?\d+)?[\p{Alphabetic}\s%‰°/²³·.$€£¥₹₩]*$/u;
var NUMBER = /^[+-]?\s?[$€£¥₹₩]?\.?\d[\d.\s]*(?:[eE][+-]?\d+)?%?$/;
var NOTES = ["cd-cite", "cd-mark", "cd-unverified", "cd-pending", "cd-absent"];
function guardedRows(table) {
  return rowsOf(table).map((cells) => cells.map((cell) => guarded(cellText(cell))));
}
function toCsv(table, title, sourceOf) {
  const rows = rowsOf(table).map((cells) => {
    const notes = /* @__PURE__ */ new Set();
    return { cells: cells.map((cell) => cellText(withoutNotes(cell, notes, sourceOf))), notes };
  });
  const hasNotes = rows.some(({ notes }) => notes.size > 0);
  const line = ({ cells, notes }, index) => {
    const last = [index === 0 ? title : "", ...notes].join(" ").trim();
    return `${(hasNotes ? [...cells, last] : cells).map(quoted).join(",")}\r
`;
  };
  return rows.map(line).join("");
}
function withoutNotes(sketch2, notes, sourceOf) {
  const kept = (part) => {
    if (typeof part === "string" || has(part, "cd-link", "cd-review", "cd-refused", "cd-image"))
      return [part];
    if (!has(part, ...NOTES)) return [withoutNotes(part, notes, sourceOf)];
    const source = has(part, "cd-cite") ? sourceOf(part.attributes["data-source"] ?? "") : void 0;
    notes.add(source ? entryOf(source) : wordsOf2(part).trim());
    return has(part, "cd-absent") ? part.children.slice(0, 1) : [];
  };
  return { ...sketch2, children: sketch2.children.flatMap(kept) };
}
function entryOf({ label: label2, title, locator, url }) {
  const address = url?.startsWith("/") ? `(${url})` : url && `<${url}>`;
  return `[${label2}] ${title}${locator ? `, ${locator}` : ""}${address ? ` ${address}` : ""}`;
}
function quoted(text2) {
  return NUMBER.test(text2) ? text2 : `"${guarded(text2, true).replaceAll('"', '""')}"`;
}
function guarded(text2, isQuoted = false) {
  const cell = text2.replace(/;(?=[=+\-@＝＋－＠"])/g, "; ");
  const isUnwrapped = !isQuoted && cell.startsWith('"');
  return isUnwrapped || FORMULA.test(cell) && !SIGNS.test(cell) && !QUANTITY.test(cell) ? `'${cell}` : cell;
}

// src/view/tools.ts
var STATUS_MS = 2e3;
var URL_LIFETIME_MS = 1e4;
var PASTED_TAG = /^(?:a|blockquote|br|code|del|div|em|h[1-6]|hr|kbd|li|ol|p|pre|strong|su[bp]|table|t[dhr]|tbody|thead|ul?)$/;
var PASTED_ATTRIBUTES = ["dir", "href", "start", "value"];
function toolbar(h, what, { copy: copy2 = true, labels }) {
  const offered = what === "table" ? ["table", "csv"] : [what];
  const tools = offered.filter((tool) => typeof copy2 === "boolean" ? copy2 : copy2.includes(tool));
  const button = (tool) => {
    const title = labelOf(tool === "csv" ? "download_table" : `copy_${tool}`, labels);
    const names = { title, "aria-label": title, "aria-live": "polite" };
    return h("button", { type: "button", className: "cd-copy", "data-tool": tool, ...names });
  };
  return tools.length > 0 ? h("span", { className: "cd-tools", children: tools.map(button) }) : void 0;
}
function contentOf(button) {
  const { tool, url } = button.dataset;
  if (url) return { text: url };
  const shown = shownBy(button);
  if (tool === "table") {
    const rows = guardedRows(shown);
    const row = (cells, index) => sketch(
      "tr",
      cells.map((it) => sketch(index ? "td" : "th", [it]))
    );
    return {
      text: rows.map((cells) => cells.join("	")).join("\n"),
      html: htmlOf(sketch("table", rows.map(row)))
    };
  }
  if (tool !== "code") return { text: textOf(shown), html: htmlOf(shown) };
  const text2 = findAll(shown, ({ tag }) => tag === "pre").map(wordsOf2).join("");
  return { text: text2, html: htmlOf(sketch("pre", [sketch("code", [text2])])) };
}
async function copy(button, labels) {
  if (button.dataset.status) return;
  const status = await write(contentOf(button)).then(
    () => "copied",
    () => "copy_failed"
  );
  const { textContent, ariaLabel } = button;
  button.dataset.status = status;
  Object.assign(button, { textContent: labelOf(status, labels), ariaLabel: null });
  setTimeout(() => {
    delete button.dataset.status;
    Object.assign(button, { textContent, ariaLabel });
  }, STATUS_MS);
}
function saveTable(button, title, sourceOf) {
  const file = new Blob(["\uFEFF", toCsv(shownBy(button), title, sourceOf)], { type: "text/csv" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: "table.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFETIME_MS);
}
function shownBy(button) {
  const holder = button.closest(".cd-code, .cd-table, .cd-answer");
  return sketch("div", holder ? asRead(sketchOfElement(holder)) : []);
}
async function write({ text: text2, html }) {
  if (html === void 0 || typeof ClipboardItem !== "function") return navigator.clipboard.writeText(text2);
  const flavours = Object.entries({ "text/plain": text2, "text/html": html });
  const blobs = flavours.map(([type, content]) => [type, new Blob([content], { type })]);
  return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
}
function sketch(tag, children) {
  return { tag, attributes: {}, children };
}
function htmlOf(root) {
  const holder = document.createElement("div");
  const add = (parent, part) => {
    if (typeof part === "string") return parent.append(part);
    const tag = part.tag === "summary" ? "p" : part.tag;
    const element = PASTED_TAG.test(tag) ? parent.appendChild(document.createElement(tag)) : parent;
    for (const name of element === parent ? [] : PASTED_ATTRIBUTES) {
      const value = part.attributes[name];
      if (value) element.setAttribute(name, name === "href" ? new URL(value, document.baseURI).href : value);
    }
    for (const child of part.children) add(element, child);
  };
  add(holder, root);
  return holder.innerHTML;
}

// src/view/controls.ts
var CHIP = ".cd-cite";
var REVIEW = '.cd-review > [role="button"]';
function taking(onCitation) {
  if (!onCitation) return void 0;
  return (citation) => {
    onCitation(citation);
    return true;
  };
}
var EVENTS = ["pointerdown", "pointerover", "focusin", "keydown", "click"];
var Controls = class {
  #root;
  #host;
  #state;
  #isTouch = false;
  constructor(root, host, state) {
    this.#root = root;
    this.#host = host;
    this.#state = state;
    for (const type of EVENTS) root.addEventListener(type, this, true);
    root.toggleAttribute("data-controls", true);
    watchSelection(root.ownerDocument);
  }
  remove() {
    for (const type of EVENTS) this.#root.removeEventListener(type, this, true);
    this.#root.removeAttribute("data-controls");
    closePopup(this.#host);
  }
  handleEvent(event) {
    const isTouch = event.pointerType === "touch";
    if (event.type === "pointerdown") this.#isTouch = isTouch;
    else if (event.type === "keydown") this.#press(event);
    else if (event.type === "click") this.#click(event);
    else if (event.type === "pointerover" ? !isTouch : this.#find(event, ":focus-visible"))
      this.#preview(event);
  }
  /** An answer may hold another, which has controls of its own. */
  #find(event, selector) {
    const found = event.target.closest(selector);
    return found?.closest(".cd-answer") === this.#root ? found : void 0;
  }
  #preview(event) {
    const chip = this.#find(event, CHIP);
    if (chip && !popupOf(chip) && !hasPinnedPopup()) this.#openCard(chip, false);
  }
  #press(event) {
    this.#isTouch = false;
    const button = this.#find(event, `${CHIP}[role="button"], ${REVIEW}`);
    if (!button || event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) button.click();
  }
  #click(event) {
    const target = this.#find(event, `${CHIP}, ${REVIEW}, button[data-tool], .cd-card button[data-url]`);
    if (!target) return;
    if (target.matches(CHIP)) return void this.#activate(target, event);
    event.preventDefault();
    if (target.matches(REVIEW)) this.#togglePanel(target);
    else if (target.dataset.tool === "csv") this.#save(target);
    else void copy(target, this.#state().labels);
  }
  #activate(chip, event) {
    const isLink = chip.hasAttribute("href");
    if (isLink && (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) return;
    const { records, takeCitation } = this.#state();
    const data = readChip(chip, this.#root, records);
    const isTaken = takeCitation?.(data.citation);
    if (!isTaken && isLink && !this.#isTouch) return;
    event.preventDefault();
    if (isTaken || popupOf(chip)?.isPinned) closePopup();
    else this.#openCard(chip, true);
  }
  #openCard(chip, isPinned) {
    const read = () => readChip(chip, this.#root, this.#state().records);
    const data = read();
    const isCurrent = () => isSame(read(), data);
    openPopup(this.#root, this.#host, { trigger: chip, markup: (h) => card(h, data), isPinned, isCurrent });
  }
  #togglePanel(trigger) {
    const address = () => trigger.parentElement?.querySelector("a.cd-url")?.href;
    const href = address();
    if (popupOf(trigger) || !href) return void closePopup();
    const { labels } = this.#state();
    openPopup(this.#root, this.#host, {
      trigger,
      markup: (h) => panel(h, new URL(href), labels),
      isPinned: true,
      takesFocus: true,
      isCurrent: () => address() === href
    });
  }
  #save(button) {
    const { records } = this.#state();
    const listed = this.#root.querySelector(".cd-sources > .cd-title")?.textContent;
    const title = records?.labels?.sources ?? listed ?? DEFAULT_LABELS.sources;
    saveTable(button, title, (id) => recordOf(id, this.#root, records).source);
  }
};

// src/dom/make.ts
var MATHML = "http://www.w3.org/1998/Math/MathML";
var CHILDREN = {};
function makerFor(document2, onHolder) {
  return (tag, props) => {
    const isMath = tag[0] === "m" && tag !== "mark";
    const made = isMath ? document2.createElementNS(MATHML, tag) : document2.createElement(tag);
    setAttributes(made, props, false);
    const { children = [] } = props;
    for (const child of typeof children === "string" ? [children] : children) {
      if (child === CHILDREN) onHolder?.(made);
      else made.append(child);
    }
    return made;
  };
}
function setAttributes(element, props, mayHaveAny) {
  for (const prop in props) {
    if (prop === "children") continue;
    const name = prop === "className" ? "class" : prop;
    const value = props[prop];
    if (typeof value === "object") {
      for (const [key, it] of Object.entries(value))
        element.style.setProperty(key, String(it));
    } else if (value !== false && value !== void 0) {
      element.setAttribute(name, value === true ? "" : String(value));
    } else if (mayHaveAny) element.removeAttribute(name);
  }
}

// src/dom/options.ts
function overridden(override, props, report) {
  const node = override && attempt(override, report, () => override(props));
  const isNode = node?.nodeType === props.original.ELEMENT_NODE || node?.nodeType === props.original.TEXT_NODE;
  return node && isNode ? node : props.original;
}
function withLinks(make, { newTab, components }, report) {
  const { anchor } = components ?? {};
  const routed = (original) => {
    const props = { original, href: original.getAttribute("href") ?? "" };
    return overridden(anchor, props, report);
  };
  return linking(make, newTab, anchor && ((props) => routed(make("a", props))));
}

// src/dom/enhancer.ts
var NEEDS_CONTROLS = ".cd-code, .cd-table, .cd-cite";
var Enhancer = class {
  #root;
  #settings;
  #controls;
  #changes = new MutationObserver((records) => this.#follow(records));
  constructor(root, settings, report) {
    this.#root = root;
    this.#settings = settings;
    let popup;
    const host = {
      show(markup, onShown) {
        popup = root.appendChild(markup(withLinks(makerFor(root.ownerDocument), settings(), report)));
        onShown(popup);
      },
      hide: () => popup?.remove()
    };
    this.#controls = new Controls(root, host, () => {
      const { records, labels, onCitation, takeCitation = taking(onCitation) } = settings();
      return { records, labels, takeCitation };
    });
    this.#changes.observe(root, {
      subtree: true,
      childList: true,
      attributeFilter: ["data-open", "aria-busy"]
    });
    for (const tools of root.querySelectorAll(".cd-tools")) tools.remove();
    this.#equipAll(root);
    this.#equipRoot();
  }
  /** Catches up with changes now, and not in a microtask. */
  flush() {
    this.#follow(this.#changes.takeRecords());
  }
  remove() {
    this.#changes.disconnect();
    this.#controls.remove();
  }
  #follow(records) {
    for (const { type, target, addedNodes } of records) {
      if (type === "attributes" && target !== this.#root) this.#equip(target);
      for (const node of addedNodes) if (node.nodeType === node.ELEMENT_NODE) this.#equipAll(node);
    }
    if (records.some(({ target }) => target === this.#root)) this.#equipRoot();
  }
  #equipAll(element) {
    if (element.matches(NEEDS_CONTROLS)) this.#equip(element);
    for (const inner of element.querySelectorAll(NEEDS_CONTROLS)) this.#equip(inner);
  }
  #equip(element) {
    if (element.matches(".cd-table")) this.#setTools(element, "table", true);
    else if (element.matches(".cd-code")) this.#setTools(element, "code", !element.hasAttribute("data-open"));
    else {
      const { citation } = readChip(element, this.#root, this.#settings().records);
      setAttributes(element, chipControls(citation.source, citation.url), true);
    }
  }
  #equipRoot() {
    const root = this.#root;
    const hasAnswer = root.querySelector(":scope > :not(.cd-tools, .cd-card)") !== null;
    this.#setTools(root, "answer", root.ariaBusy !== "true" && hasAnswer);
  }
  /** They come last, so that the paths of HTML patches hold. */
  #setTools(holder, what, isWanted) {
    const last = holder.lastElementChild;
    const old = [last, last?.previousElementSibling].find((it) => it?.matches(".cd-tools"));
    if (!isWanted) old?.remove();
    const tools = isWanted && !old && toolbar(makerFor(holder.ownerDocument), what, this.#settings());
    if (tools) holder.append(tools);
  }
};

// src/dom/enhance.ts
function enhance(scope, options = {}) {
  const enhancers = /* @__PURE__ */ new Map();
  const report = reporter(console.error);
  const adopt = (parent) => {
    const own = "matches" in parent && parent.matches(".cd-answer") ? [parent] : [];
    for (const root of [...own, ...parent.querySelectorAll(".cd-answer")]) {
      if (root.matches("[data-controls], .cd-approval")) continue;
      enhancers.set(root, new Enhancer(root, () => options, report));
    }
  };
  const changes = new MutationObserver((records) => {
    for (const { addedNodes } of records)
      for (const node of addedNodes) if (node instanceof Element) adopt(node);
    for (const [root, enhancer] of enhancers) {
      if (scope.contains(root)) continue;
      enhancer.remove();
      enhancers.delete(root);
    }
  });
  const retarget = ({ target }) => {
    const link = options.newTab && target.closest?.(".cd-answer a[href]");
    if (link) link.setAttribute("target", "_blank");
  };
  adopt(scope);
  changes.observe(scope, { subtree: true, childList: true });
  scope.addEventListener("click", retarget, true);
  return () => {
    changes.disconnect();
    scope.removeEventListener("click", retarget, true);
    for (const enhancer of enhancers.values()) enhancer.remove();
  };
}

// src/dom/html.ts
function applyHtmlPatch(element, patch) {
  for (const change of patch) {
    const node = change.path.reduce((parent, index) => parent.childNodes.item(index), element);
    if (change.op === "splice") {
      const template = element.ownerDocument.createElement("template");
      template.innerHTML = change.html;
      for (let left = change.remove; left > 0; left--) node.childNodes.item(change.index).remove();
      node.insertBefore(template.content, node.childNodes.item(change.index));
    } else if (change.op === "text") {
      const text2 = node;
      text2.replaceData(text2.length - change.remove.length, change.remove.length, change.text);
    } else if (change.value === null) {
      node.removeAttribute(change.name);
    } else {
      node.setAttribute(change.name, change.value);
    }
  }
}

// src/page.ts
var stop;
function configure(options) {
  stop?.();
  stop = enhance(document, options);
}
if (typeof document === "object") configure({});
export {
  applyHtmlPatch,
  configure
};
