"use client";

import {
  memo,
  type NamedExoticComponent,
  type ReactNode,
  useEffect,
  useInsertionEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { share } from "../tree/share.js";
import { reporter } from "../view/faults.js";
import type { Citation } from "../view/options.js";
import {
  type Input,
  isStreaming,
  type Listeners,
  labelsOf,
  plainText,
  type Result,
  Session,
} from "../view/session.js";
import type { ViewProps } from "./props.js";
import { failure, viewer } from "./view.js";

export interface AnswerProps extends Input, ViewProps, Listeners {}

/** Checks a model's output and shows it, as it arrives or whole. */
export const Answer: NamedExoticComponent<AnswerProps> = memo(function Answer(props: AnswerProps): ReactNode {
  const { text, onFindings, onAdvisories, onError = console.error, onCitation, ...rest } = props;
  const settings = useShared(Object.assign(rest, { hasOnCitation: Boolean(onCitation) }));
  const [instance] = useState(() => new Instance(props));
  const result = instance.session.read(text, settings);
  const { frame, error } = result;
  // No effect runs on a server.
  if (error && typeof window !== "object") onError(error);
  // An ordinary effect for each chunk would cost a task of its own.
  useInsertionEffect(() => instance.commit(props, result));
  // biome-ignore lint/correctness/useExhaustiveDependencies: the session tells of these three.
  useEffect(
    () => instance.session.tell(instance.props),
    [error, onFindings && frame.findings, onAdvisories && frame.advisories],
  );
  useEffect(() => instance.mount(), [instance]);

  const [labels, view] = useMemo(() => {
    const labels = labelsOf(settings.policy, settings.labels);
    const own = {
      labels,
      streaming: isStreaming(settings),
      onCitation: settings.hasOnCitation ? instance.cite : undefined,
    };
    return [labels, viewer({ ...settings, ...own }, instance.report)] as const;
  }, [settings, instance]);
  const shown = useMemo(() => !error && view(frame.tree), [error, view, frame.tree]);
  return error ? failure(settings.className, labels, plainText(result)) : shown;
});

/** What lasts from render to render. Its functions call the newest handlers, so inline ones change no element. */
class Instance {
  readonly session = new Session();
  props: AnswerProps;
  #onMount = () => {};
  /** React may throw a first render away and start again, and its faults would then be reported twice. */
  readonly #mounted = new Promise<void>((resolve) => (this.#onMount = resolve));
  readonly report = reporter((error) =>
    this.#mounted.then(() => (this.props.onError ?? console.error)(error)),
  );
  readonly cite = (citation: Citation) => this.props.onCitation?.(citation);

  constructor(props: AnswerProps) {
    this.props = props;
  }

  commit(props: AnswerProps, result: Result): void {
    this.props = props;
    this.session.show(result);
  }

  mount(): () => void {
    this.#onMount();
    return () => this.session.release();
  }
}

/** `value`, with what equals the last render's as the same objects. A discarded render changes no content. */
function useShared<T>(value: T): T {
  const cache = useRef<T>(undefined);
  cache.current = share(cache.current, value);
  return cache.current;
}
