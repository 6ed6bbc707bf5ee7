"use client";

import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { toJson } from "../engine/engine.js";
import { ClaimdownError } from "../engine/error.js";
import type { Finding, Format, Policy, Sources } from "../types.js";
import { Tables } from "./download.js";
import type { ControlLabels, CsvWriter, ViewProps } from "./props.js";
import { Session } from "./session.js";
import { notice, rootClass, view } from "./view.js";

/** With no checker to tell which of these a script needs, all of them go. */
const UNSEEN = /(?![\t\n])[\p{Cc}\p{Default_Ignorable_Code_Point}]/gu;

export interface AnswerProps extends ViewProps {
  /** The model's whole output so far. */
  text: string;
  /** The form of the text. Default: `markdown`. */
  from?: Extract<Format, "markdown" | "claims">;
  /** What may be linked, as an object or as JSON. The default allows no link. */
  policy?: Policy | string;
  /** The records that may be cited. They may arrive or grow while the text does. */
  sources?: Sources | string;
  /** From `claimdown/csv`. Each table of a whole answer then gets a button that saves it. */
  csv?: CsvWriter;
  /** Called with all the findings so far, whenever they change. */
  onFindings?: (findings: Finding[]) => void;
  /** Called when the answer cannot be shown. Default: `console.error`. */
  onError?: (error: Error) => void;
}

/** Checks a model's output and shows it, as it arrives or whole. */
export function Answer(props: AnswerProps): ReactNode {
  const { text, from, policy, sources, csv, streaming = false, onFindings, onError = console.error } = props;
  const [session] = useState(() => new Session());
  const policyJson = useMemo(() => jsonOrFault(policy), [policy]);
  const labels = useMemo(() => labelsIn(policyJson), [policyJson]);
  const sourcesJson = useMemo(() => jsonOrFault(sources), [sources]);
  session.update({ text: text ?? "", streaming, from, policy: policyJson, sources: sourcesJson });
  const { frame, error } = session;

  useEffect(() => session.mount(), [session]);
  const reported = useRef<{ findings?: Finding[]; error?: Error }>({});
  useEffect(() => {
    const last = reported.current;
    reported.current = { findings: frame.findings, error };
    if (error && error !== last.error) onError(error);
    const hasNews = frame.findings.length > 0 || Boolean(last.findings?.length);
    if (frame.findings !== last.findings && hasNews) onFindings?.(frame.findings);
  }, [frame.findings, error, onFindings, onError]);

  const sheets = useMemo(() => {
    // A table of an unfinished answer would be saved without its last rows.
    if (!csv || streaming) return undefined;
    return { tree: frame.tree, csv: () => csv(text, { from, policy: policyJson, sources: sourcesJson }) };
  }, [csv, streaming, frame.tree, text, from, policyJson, sourcesJson]);
  if (!error) {
    const shown = view(frame.tree, props, labels, onError);
    return csv ? <Tables sheets={sheets}>{shown}</Tables> : shown;
  }
  // Claim JSON holds what must be withheld, such as a refusal's detail, so it never shows raw.
  const showsText =
    error instanceof ClaimdownError &&
    error.code === "wasm_unavailable" &&
    (from ?? "markdown") === "markdown";
  return (
    <div className={rootClass(props.className)}>
      {showsText ? (
        <p className="cd-plain" dir="auto">
          {text?.replace(UNSEEN, "")}
        </p>
      ) : (
        notice(labels)
      )}
    </div>
  );
}

/** Settings that are not JSON, such as a cycle, must fail this answer and not the page. */
function jsonOrFault(settings: unknown): string | undefined {
  try {
    return toJson(settings);
  } catch {
    return '"not JSON"';
  }
}

/** The policy is not known to be valid, least of all when the failure notice needs its label. */
function labelsIn(policyJson: string | undefined): ControlLabels | undefined {
  // A chat reads its policy for each message, and a thousand link rules take a while to parse.
  if (!policyJson?.includes('"labels"')) return undefined;
  try {
    const labels = Object.entries(JSON.parse(policyJson).labels ?? {});
    return Object.fromEntries(labels.filter(([, label]) => typeof label === "string"));
  } catch {
    return undefined;
  }
}
