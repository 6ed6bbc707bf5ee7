/** Follows one answer's growing text with a stream: appends where it can, and otherwise starts afresh. */

import { engine } from "../engine/browser.js";
import { ClaimdownError } from "../engine/error.js";
import { applyPatch, EMPTY_FRAME, type Frame } from "../tree/patch.js";
import { share } from "../tree/share.js";
import type { Finding, Format, Options, Stream } from "../types.js";
import type { ControlLabels } from "./options.js";

/** With no checker to tell which of these a script needs, all of them go. */
const UNSEEN = /(?![\t\n])[\p{Cc}\p{Default_Ignorable_Code_Point}]/gu;

/** Objects are compared by identity, so pass them through `share`. */
export interface Settings extends Pick<Options, "policy" | "sources" | "question" | "verdicts" | "ending"> {
  /** The form of the text. Default: `markdown`. */
  from?: Extract<Format, "markdown" | "claims">;
  streaming?: boolean;
}

export interface Input extends Settings {
  /** The model's whole output so far. */
  text: string;
}

export interface Result {
  readonly text: string;
  readonly settings: Settings;
  /** After an error, the last good one. */
  readonly frame: Frame;
  readonly error?: Error;
}

export interface Listeners {
  /** Called with all the findings so far, whenever they change. */
  onFindings?: (findings: Finding[]) => void;
  /** The same for advisories. */
  onAdvisories?: (advisories: Finding[]) => void;
  /** Called when the answer cannot be shown, and once for each override that throws. Default: `console.error`. */
  onError?: (error: Error) => void;
}

/**
 * A cache. The result of `read` depends on its input alone, so React may repeat, interrupt or discard a
 * render. Only the cost depends on what came before.
 */
export class Session {
  /** The newest result, which the stream stands at. It may never be shown. */
  #head: Result | undefined;
  #shown: Result | undefined;
  /** The last result that the application was told about. */
  #told: Result | undefined;
  #stream: Stream | undefined;

  read(given: string | undefined, settings: Settings): Result {
    const text = given ?? "";
    if (isFor(this.#head, text, settings)) return this.#head;
    // An urgent render may come between those of a transition, with the text that is on the screen.
    if (isFor(this.#shown, text, settings)) return this.#shown;
    const head = this.#advance(this.#head, text, settings);
    this.#head = head;
    // A server renders once.
    if (head.error || !isStreaming(settings) || typeof window !== "object") this.release();
    return head;
  }

  /** Notes that `result` is on the screen. */
  show(result: Result): void {
    this.#shown = result;
  }

  /** Tells the application what is new in the result that is on the screen. */
  tell({ onFindings, onAdvisories, onError = console.error }: Listeners): void {
    const { frame: before = EMPTY_FRAME, error: known } = this.#told ?? {};
    const { frame: { findings, advisories } = EMPTY_FRAME, error } = this.#shown ?? {};
    this.#told = this.#shown;
    if (error && error !== known) onError(error);
    if (findings !== before.findings) onFindings?.(findings);
    if (advisories !== before.advisories) onAdvisories?.(advisories);
  }

  /** Frees the stream now. One that is never released is freed when it is collected. */
  release(): void {
    this.#stream?.free();
    this.#stream = undefined;
  }

  #advance(last: Result | undefined, text: string, settings: Settings): Result {
    const frame = last?.frame ?? EMPTY_FRAME;
    const isAppend = last !== undefined && continues(last, text, settings);
    // More text cannot mend a stream that failed.
    if (isAppend && last.error && last.settings.sources === settings.sources)
      return { ...last, text, settings };
    try {
      if (isAppend && this.#stream)
        return { text, settings, frame: extend(this.#stream, last, text, settings) };
      const next = this.#restart(text, settings);
      // What is as it was keeps its identity, so that views step over it.
      const tree = frame === EMPTY_FRAME ? next.tree : share(frame.tree, next.tree);
      const findings = share(frame.findings, next.findings);
      return {
        text,
        settings,
        frame: { tree, findings, advisories: share(frame.advisories, next.advisories) },
      };
    } catch (error) {
      return { text, settings, frame, error: error as Error };
    }
  }

  #restart(text: string, settings: Settings): Frame {
    const { from, policy, sources, question, verdicts, ending } = settings;
    const options = { from, policy, sources, question, verdicts, ending };
    this.release();
    if (!isStreaming(settings)) return engine.parse(text, options);
    this.#stream = engine.createStream(options);
    return applyPatch(EMPTY_FRAME, this.#stream.push(text));
  }
}

export function isStreaming({ streaming, ending }: Settings): boolean {
  return Boolean(streaming) && !ending;
}

function extend(stream: Stream, last: Result, text: string, settings: Settings): Frame {
  const { sources, ending } = settings;
  let { frame } = last;
  if (sources && sources !== last.settings.sources) frame = applyPatch(frame, stream.setSources(sources));
  frame = applyPatch(frame, stream.push(text.slice(last.text.length)));
  return isStreaming(settings) ? frame : applyPatch(frame, stream.finish(ending));
}

function continues(last: Result, text: string, settings: Settings): boolean {
  if (!isStreaming(last.settings) || typeof text !== "string") return false;
  // A stream's sources can be replaced, but not taken away.
  if (last.settings.sources && !settings.sources) return false;
  return hasSameRules(last.settings, settings) && text.slice(0, last.text.length) === last.text;
}

function isFor(result: Result | undefined, text: string, settings: Settings): result is Result {
  if (result?.text !== text) return false;
  const { sources, ending } = result.settings;
  const hasSameEnd = ending === settings.ending && isStreaming(result.settings) === isStreaming(settings);
  return hasSameEnd && sources === settings.sources && hasSameRules(result.settings, settings);
}

/** Whether one stream could serve both. */
function hasSameRules(a: Settings, b: Settings): boolean {
  return a.from === b.from && a.policy === b.policy && a.question === b.question && a.verdicts === b.verdicts;
}

/** What to show as plain text where WASM cannot start. Claim JSON holds what must be withheld. */
export function plainText({ text, settings: { from = "markdown" }, error }: Result): string | undefined {
  const isUnavailable = error instanceof ClaimdownError && error.code === "wasm_unavailable";
  return isUnavailable && from === "markdown" ? String(text).replace(UNSEEN, "") : undefined;
}

/** The policy's labels, under the view's own. The policy is not known to be valid. */
export function labelsOf(policy: Input["policy"], own: ControlLabels | undefined): ControlLabels | undefined {
  // A chat reads its policy for each message, and a thousand link rules take a while to parse.
  if (typeof policy === "string" && !policy.includes('"labels"')) return own;
  try {
    const labels = Object.entries((typeof policy === "string" ? JSON.parse(policy) : policy)?.labels ?? {});
    return { ...Object.fromEntries(labels.filter(([, label]) => typeof label === "string")), ...own };
  } catch {
    return own;
  }
}
