/** The browser half: one renderer, one job, in a hidden container so that layout is left out. */

import DOMPurify from "dompurify";
import { marked } from "marked";
import { NodeRenderer } from "markstream-react";
import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { Streamdown } from "streamdown";
import * as smd from "streaming-markdown";
import { createView } from "../dist/esm/dom.js";
import "../dist/esm/element.js";
import { createStream } from "../dist/esm/index.js";
import { Answer } from "../dist/esm/react.js";

const plugins = [remarkGfm];
const RENDERERS: Record<string, (text: string, streaming: boolean) => ReactNode> = {
  claimdown: (text, streaming) => (
    <Answer text={text} streaming={streaming} policy={{ links: ["docs.example.com"] }} />
  ),
  "React, one text node": (text) => <p>{text}</p>,
  Streamdown: (text, streaming) => <Streamdown isAnimating={streaming}>{text}</Streamdown>,
  "react-markdown": (text) => <Markdown remarkPlugins={plugins}>{text}</Markdown>,
  // Left on, these put its work off to later frames, where it would not be timed.
  "markstream-react": (text, streaming) => (
    <NodeRenderer
      content={text}
      final={!streaming}
      batchRendering={false}
      deferNodesUntilVisible={false}
      smoothStreaming={false}
      typewriter={false}
    />
  ),
};

const channel = new MessageChannel();
const macrotask = () =>
  new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(0);
  });

type Show = (text: string, streaming: boolean) => void;

/** Calls `push` with what is new, and `end` at the end. */
function appending(push: (chunk: string) => void, end: () => void): Show {
  let shown = 0;
  return (text, streaming) => {
    push(text.slice(shown));
    shown = text.length;
    if (!streaming) end();
  };
}

const MOUNTS: Record<string, (element: HTMLElement) => Show> = {
  "marked + DOMPurify": (element) => (text) => {
    element.innerHTML = DOMPurify.sanitize(marked(text, { async: false }));
  },
  "claimdown/dom"(element) {
    const [view, stream] = [createView(element), createStream()];
    return appending(
      (chunk) => view.apply(stream.push(chunk)),
      () => view.apply(stream.finish()),
    );
  },
  "claimdown/element"(element) {
    const answer = element.appendChild(document.createElement("claimdown-answer"));
    return (text, streaming) => Object.assign(answer, { text, streaming });
  },
  "streaming-markdown"(element) {
    const parser = smd.parser(smd.default_renderer(element));
    return appending(
      (chunk) => smd.parser_write(parser, chunk),
      () => smd.parser_end(parser),
    );
  },
};
for (const [name, render] of Object.entries(RENDERERS)) {
  MOUNTS[name] = (element) => {
    const root = createRoot(element);
    return (text, streaming) => flushSync(() => root.render(render(text, streaming)));
  };
}

/** Shows `texts` at once, or streams each by `step` characters. Gives the time and the length shown. */
async function time(name: string, texts: string[], step: number): Promise<[number, number]> {
  const container = document.body.appendChild(Object.assign(document.createElement("div"), { hidden: true }));
  const start = performance.now();
  for (const text of texts) {
    const show = MOUNTS[name](container.appendChild(document.createElement("div")));
    for (let end = step || text.length; end < text.length + (step || 1); end += step || 1) {
      show(text.slice(0, end), end < text.length);
      if (step) await macrotask();
    }
  }
  await macrotask();
  return [performance.now() - start, container.textContent.length];
}

Object.assign(window, { time, names: Object.keys(MOUNTS), reactNames: Object.keys(RENDERERS) });
