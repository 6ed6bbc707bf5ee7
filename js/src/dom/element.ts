/** `<claimdown-answer>`. It has no shadow root, so the page's styles and theme reach it. */

import { distrust } from "../tree/distrust.js";
import { share } from "../tree/share.js";
import type { Finding, Tree } from "../types.js";
import { reporter } from "../view/faults.js";
import { type Citation, failureNotice } from "../view/options.js";
import { type Input, isStreaming, labelsOf, plainText, type Result, Session } from "../view/session.js";
import { Enhancer, type Settings } from "./enhancer.js";
import { makerFor } from "./make.js";
import type { ViewOptions } from "./options.js";
import { Canvas } from "./view.js";

export interface AnswerProperties extends Partial<Input>, Omit<ViewOptions, "onCitation" | "onError"> {
  /** In place of `text`: what a server has checked. It is not trusted. */
  tree?: Tree;
}

/** The `detail` of each event. `citation` and `error` can be cancelled, to say that they are dealt with. */
export interface AnswerEvents {
  findings: Finding[];
  advisories: Finding[];
  citation: Citation;
  error: Error;
}

type Name = keyof AnswerProperties;

/** How each property can be written as an attribute. */
const PROPERTIES: Record<Name, "text" | "flag" | undefined> = {
  text: "text",
  from: "text",
  policy: "text",
  sources: "text",
  question: "text",
  ending: "text",
  streaming: "flag",
  fade: "flag",
  newTab: "flag",
  verdicts: undefined,
  tree: undefined,
  math: undefined,
  highlight: undefined,
  components: undefined,
  fences: undefined,
  mentions: undefined,
  copy: undefined,
  labels: undefined,
  controls: undefined,
};
const NAMES = Object.keys(PROPERTIES) as Name[];
const attributeOf = (name: Name) => name.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`);

const Base = (globalThis.HTMLElement ?? Object) as new () => HTMLElement & AnswerProperties;

export class AnswerElement extends Base {
  static readonly observedAttributes: string[] = NAMES.filter((name) => PROPERTIES[name]).map(attributeOf);

  static {
    for (const name of NAMES) {
      Object.defineProperty(AnswerElement.prototype, name, {
        get(this: AnswerElement) {
          return this.#given[name];
        },
        set(this: AnswerElement, value: unknown) {
          this.#set(name, value);
        },
      });
    }
  }

  readonly #given: AnswerProperties = {};
  readonly #session = new Session();
  /** The properties as they were last shown. */
  #shared: AnswerProperties | undefined;
  #shown: Canvas | Enhancer | undefined;
  #isDue = false;

  constructor() {
    super();
    // A property that was set before the element was defined hides its setter.
    for (const name of NAMES.filter((it) => Object.hasOwn(this, it))) {
      const value = this[name];
      delete this[name];
      this.#set(name, value);
    }
  }

  connectedCallback(): void {
    this.#schedule();
  }

  disconnectedCallback(): void {
    this.#schedule();
  }

  attributeChangedCallback(attribute: string, _old: string | null, value: string | null): void {
    const name = NAMES.find((it) => attributeOf(it) === attribute);
    if (name) this.#set(name, value);
  }

  #set(name: Name, value: unknown): void {
    // Frameworks give a flag as a boolean, an empty attribute, or the word.
    const isFlag = PROPERTIES[name] === "flag" && typeof value === "string";
    Object.assign(this.#given, { [name]: isFlag ? value !== "false" : (value ?? undefined) });
    this.#schedule();
  }

  /** Frameworks set properties one at a time, and only all of them together make sense. */
  #schedule(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      if (this.isConnected) return this.#update();
      this.#session.release();
      this.#shown?.remove();
      if (this.#shown instanceof Enhancer) this.#shown = undefined;
    });
  }

  #update(): void {
    const { text, tree, ...rest } = this.#given;
    const shared = share(this.#shared, rest);
    this.#shared = shared;
    const settings: Settings = {
      ...shared,
      labels: labelsOf(shared.policy, shared.labels),
      onError: (error) => this.#fail(error),
      takeCitation: (citation) => !this.#emit("citation", citation),
    };
    if (tree) this.#showTree(tree, settings);
    else if (text !== undefined || shared.streaming)
      this.#showText(this.#session.read(text, shared), settings);
    else this.#showChildren(settings);
  }

  #showText(result: Result, settings: Settings): void {
    if (result.error) this.#showFailure(settings, plainText(result));
    else this.#canvas().draw(result.frame.tree, { ...settings, streaming: isStreaming(result.settings) });
    this.#session.show(result);
    this.#session.tell({
      onFindings: (findings) => this.#emit("findings", findings),
      onAdvisories: (advisories) => this.#emit("advisories", advisories),
      onError: settings.onError,
    });
  }

  #showTree(tree: Tree, settings: Settings): void {
    try {
      this.#canvas().draw(distrust(tree), settings);
    } catch (error) {
      this.#showFailure(settings);
      this.#fail(error as Error);
    }
  }

  /** A server's HTML inside the element gets its controls, and stays until there is text. */
  #showChildren(settings: Settings): void {
    if (this.#shown instanceof Canvas) this.replaceChildren();
    this.#shown?.remove();
    const root = this.querySelector<HTMLElement>(".cd-answer:not([data-controls])");
    this.#shown = root
      ? new Enhancer(
          root,
          () => settings,
          reporter((error) => this.#fail(error)),
        )
      : undefined;
  }

  #showFailure({ labels }: Settings, text?: string): void {
    const make = makerFor(this.ownerDocument);
    this.#shown?.remove();
    this.#shown = undefined;
    this.replaceChildren(
      make("div", { className: "cd-answer", children: [failureNotice(make, labels, text)] }),
    );
  }

  #canvas(): Canvas {
    if (this.#shown instanceof Canvas) return this.#shown;
    const root = this.ownerDocument.createElement("div");
    this.#shown?.remove();
    this.#shown = new Canvas(root);
    this.replaceChildren(root);
    return this.#shown;
  }

  #fail(error: Error): void {
    if (this.#emit("error", error)) console.error(error);
  }

  /** Gives false if a listener cancelled it. An `error` that bubbled would pass for an uncaught one. */
  #emit<T extends keyof AnswerEvents>(type: T, detail: AnswerEvents[T]): boolean {
    return this.dispatchEvent(new CustomEvent(type, { detail, cancelable: true, bubbles: type !== "error" }));
  }
}
