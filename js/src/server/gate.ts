/** The gate for tool calls. It decides and records, and never executes anything. */

import { asText, createSettings, toJson } from "../engine/engine.js";
import { call } from "../engine/error.js";
import type { AuditRecord, Card, Decision, Execution, Grant, ToolDescription } from "../generated.js";
import type { Options } from "../types.js";
import * as wasm from "../wasm/gate.js";
import { compiled } from "../wasm/gate-module.js";

export type { AuditRecord, Decision, Execution, Grant, ToolDescription };

const settings = /* @__PURE__ */ createSettings(wasm, compiled);

/**
 * One run of a workflow. Each step replaces its `state`, which must stay on the server. An approval
 * works once only if steps take turns: load, step and save under a lock, and save before executing.
 */
export interface Run {
  state: string;
}

export interface GateRequest {
  /** The step of the workflow that the model is at. */
  node: string;
  /** On whose behalf the model acts. */
  requester: string;
  /** Whole seconds since 1970. */
  now: number;
  tool: string;
  /** The JSON that the model wrote. An object will do, but parsing has then hidden any duplicate key. */
  arguments: string | object;
  /** Why the model wants the call, for the review card. */
  reason?: string;
  /** The values of the arguments that the policy declares `bound`. */
  bound?: Record<string, unknown>;
  /** The revision that the call's resource has now. */
  revision?: string;
}

export interface Review {
  reviewer: string;
  now: number;
}

export interface Gate {
  /** The tools to offer the model at this node, and no others. */
  tools(node: string): ToolDescription[];
  decide(run: Run, request: GateRequest): Decision;
  /** A held call as HTML, and as data for `<ReviewCard>`. Of `policy`, only the labels count. */
  card(run: Run, approval: string, options?: Omit<Options, "from">): { html: string; card: Card };
  approve(run: Run, approval: string, review: Review): AuditRecord;
  deny(run: Run, approval: string, review: Review): AuditRecord;
  /** Checks the held call afresh, and allows it once if nothing has changed. */
  redeem(run: Run, approval: string, request: GateRequest): Decision;
  /** Records what became of an allowed call. */
  report(run: Run, report: { call: number; execution: Execution; now: number }): AuditRecord;
  /** A tool's output as delimited data for the model, within the policy's limit. */
  result(output: string): string;
}

/** Compiles a policy: an object, its JSON, or TOML. Make one and keep it. */
export function createGate(policy: object | string): Gate {
  settings.start();
  const gate = call(() => new wasm.Gate(toJson(policy) ?? ""));
  const decide = (run: Run, request: GateRequest, approval?: string): Decision => {
    // A string is the model's JSON; half a surrogate pair in an object is then rejected, not mended.
    const written =
      typeof request.arguments === "string" ? request.arguments : JSON.stringify(request.arguments);
    const json = toJson({ ...request, arguments: written ?? "" }) ?? "";
    return step(run, (state) => gate.decide(state, json, approval));
  };
  const review =
    (approves: boolean) =>
    (run: Run, approval: string, { reviewer, now }: Review) =>
      step<AuditRecord>(run, (state) =>
        gate.review(state, asText(approval), approves, asText(reviewer), `${now}`),
      );
  return {
    tools: (node) => JSON.parse(call(() => gate.tools(asText(node)))),
    decide: (run, request) => decide(run, request),
    redeem: (run, approval, request) => decide(run, request, asText(approval)),
    approve: review(true),
    deny: review(false),
    report: (run, it) =>
      step(run, (state) => gate.report(state, JSON.stringify([it.call, it.execution, it.now]))),
    result: (output) => gate.result(asText(output)),
    card(run, approval, options = {}) {
      const [, ...shown] = call(() => settings.of(options));
      const [html, card] = JSON.parse(call(() => gate.card(asText(run.state), asText(approval), ...shown)));
      return { html, card };
    },
  };
}

/** Starts a run. No other may have the same `id`. */
export function createRun(id: string): Run {
  settings.start();
  return { state: wasm.new_run(asText(id)) };
}

/** Makes the handle to give the model in place of a resource. */
export function grantHandle(run: Run, grant: Grant): string {
  return step(run, (state) => wasm.grant(state, JSON.stringify(grant)));
}

/** Notes that the model has read untrusted content other than through a tool. */
export function markUntrusted(run: Run): void {
  step(run, wasm.mark_untrusted);
}

function step<T>(run: Run, take: (state: string) => string): T {
  settings.start();
  const [state, result] = JSON.parse(call(() => take(asText(run.state))));
  run.state = state;
  return result;
}
