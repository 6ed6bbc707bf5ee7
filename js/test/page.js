// What the browser tests drive, on `window`.
import * as claimdown from "claimdown";
import * as dom from "claimdown/dom";
import { math } from "claimdown/math";
import { Answer, ReviewCard } from "claimdown/react";
import { createElement as h, StrictMode } from "react";
import { flushSync } from "react-dom";
import { createRoot, hydrateRoot } from "react-dom/client";
import { initSync } from "../dist/esm/wasm/core.js";

const main = document.querySelector("main");
const strict = (props) => h(StrictMode, null, h(Answer, props));
let root;

Object.assign(window, {
  claimdown,
  dom,
  math,
  h,
  main,
  show(props) {
    root ??= createRoot(main);
    flushSync(() => root.render(props && strict(props)));
  },
  showCard(props) {
    flushSync(() => createRoot(main).render(h(ReviewCard, props)));
  },
  hydrate(props) {
    root = hydrateRoot(main, strict(props), { onRecoverableError: console.error });
  },
  wasmBytes: () => initSync().memory.buffer.byteLength,
});
