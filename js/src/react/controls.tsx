"use client";

/** What only a browser can use. It appears after hydration, so the server's markup is Rust's. */

import {
  type ReactElement,
  type ReactNode,
  useEffect,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";
import { citation } from "../tree/markup.js";
import { textOf, toText } from "../tree/text.js";
import type { Tree, TreeElement, TreeSource } from "../types.js";
import { h } from "./element.js";

/** Time to move the pointer from a chip to its card. */
const CARD_LINGER_MS = 150;
const CARD_MARGIN_PX = 8;
const COPIED_MS = 1500;

const subscribeToNothing = () => () => {};
const yes = () => true;
const no = () => false;

export function useIsInBrowser(): boolean {
  return useSyncExternalStore(subscribeToNothing, yes, no);
}

export function Chip({ source, marks }: { source: TreeSource; marks: string }): ReactNode {
  const isInBrowser = useIsInBrowser();
  const [chip, setChip] = useState<HTMLElement>();
  const open = (event: { currentTarget: HTMLElement }) => setChip(event.currentTarget);
  const [tag, props] = citation<ReactElement>(h, source);
  const controls = isInBrowser && {
    title: undefined,
    "aria-label": `[${source.label}] ${source.title}${marks && ` (${marks})`}`,
    ...(!source.url && { role: "button", tabIndex: 0, onClick: open }),
    onPointerEnter: open,
    onFocus: open,
  };
  return (
    <>
      {h(tag, Object.assign(props, controls))}
      {chip && <Card chip={chip} source={source} marks={marks} setChip={setChip} />}
    </>
  );
}

interface CardProps {
  chip: HTMLElement;
  source: TreeSource;
  marks: string;
  setChip(chip: undefined): void;
}

function Card({ chip, source, marks, setChip }: CardProps): ReactNode {
  const id = useId();
  const ref = useRef<HTMLSpanElement>(null);

  useLayoutEffect(() => {
    const card = ref.current;
    if (!card) return;
    // The top layer, where no scrolling table or chat pane can clip it.
    card.setAttribute("popover", "manual");
    card.showPopover?.();
    place(card, chip);
    chip.setAttribute("aria-describedby", id);

    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const close = () => setChip(undefined);
    const closeIfLeft = () => chip.matches(":hover, :focus") || card.matches(":hover") || close();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const linger = () => {
      clearTimeout(timer);
      timer = setTimeout(closeIfLeft, CARD_LINGER_MS);
    };
    for (const target of [chip, card]) target.addEventListener("pointerleave", linger, options);
    chip.addEventListener("blur", closeIfLeft, options);
    document.addEventListener("keydown", (event) => event.key === "Escape" && close(), options);
    document.addEventListener("scroll", () => place(card, chip), options);
    return () => {
      listening.abort();
      clearTimeout(timer);
      chip.removeAttribute("aria-describedby");
    };
  }, [chip, id, setChip]);

  const origin = [source.host, marks].filter(Boolean).join(" · ");
  return (
    <span ref={ref} id={id} role="tooltip" className="cd-card">
      {origin && <span className="cd-site">{origin}</span>}
      <strong dir="auto">{source.title}</strong>
      {source.excerpt && <q dir="auto">{source.excerpt}</q>}
    </span>
  );
}

function place(card: HTMLElement, chip: HTMLElement): void {
  const anchor = chip.getBoundingClientRect();
  const { width, height } = card.getBoundingClientRect();
  const { clientWidth } = document.documentElement;
  const left = Math.min(anchor.left + (anchor.width - width) / 2, clientWidth - width - CARD_MARGIN_PX);
  const below = anchor.bottom + CARD_MARGIN_PX;
  const top = below + height > innerHeight ? anchor.top - CARD_MARGIN_PX - height : below;
  card.style.left = `${Math.max(left, CARD_MARGIN_PX)}px`;
  card.style.top = `${Math.max(top, 0)}px`;
}

interface CopyProps {
  /** A code block, a table or the whole answer. */
  content: TreeElement | Tree;
  sources: TreeSource[];
  label: string;
  copiedLabel: string;
}

export function CopyButton({ content, sources, label, copiedLabel }: CopyProps): ReactNode {
  const [isCopied, setIsCopied] = useState(false);
  useEffect(() => {
    if (!isCopied) return;
    const timer = setTimeout(() => setIsCopied(false), COPIED_MS);
    return () => clearTimeout(timer);
  }, [isCopied]);
  // A page that is not a secure context has no clipboard.
  if (!useIsInBrowser() || !navigator.clipboard) return null;
  const copy = () => {
    const text = "type" in content ? textOf(content, sources) : toText(content);
    navigator.clipboard.writeText(text).then(() => setIsCopied(true), console.error);
  };
  return (
    <button type="button" className="cd-copy" aria-live="polite" onClick={copy}>
      {isCopied ? copiedLabel : label}
    </button>
  );
}
