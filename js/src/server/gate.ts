/** The gate for tool calls. It decides and records, and never executes anything. */

import { asOptions, asText, exactJson, OPTIONS, policyJson, toJson } from "../engine/json.js";
import { policyIn, settingsOf, sourcesIn } from "../engine/settings.js";
import type { AuditRecord, Decision, Execution, Grant, ToolDescription } from "../generated.js";
import type * as Bindings from "../wasm/gate.js";
import { host } from "./gate-host.js";
import type { Gate, GateRequest, Review, Run } from "./gate-types.js";

export type * from "./gate-types.js";
export type { AuditRecord, Decision, Execution, Grant, ToolDescription };

type Wasm = typeof Bindings;

/** Compiles a policy: an object, its JSON, or TOML. Make one and keep it. */
export function createGate(policy: object | string): Gate {
  const use = compileGate(policyJson(policy) ?? "");
  const decide = (run: Run, request: GateRequest, approval?: string): Decision => {
    const json = requestJson(request);
    return step(run, (state) => use((gate) => gate.decide(state, json, approval)));
  };
  const review = (approves: boolean) => (run: Run, approval: string, review: Review) => {
    const { reviewer, now } = asOptions(review);
    const [id, json] = [asText(approval, "the approval"), toJson([reviewer, now], OPTIONS)];
    return step<AuditRecord>(run, (state) => use((gate) => gate.review(state, id, approves, json)));
  };
  return {
    tools(node: string, provider?: string) {
      const name = asText(node, "the node");
      const format = provider === undefined ? undefined : toJson(provider, OPTIONS);
      return JSON.parse(use((gate) => gate.tools(name, format)));
    },
    decide: (run, request) => decide(run, request),
    redeem: (run, approval, request) => decide(run, request, asText(approval, "the approval")),
    approve: review(true),
    deny: review(false),
    report(run, report) {
      const { call, execution, now } = asOptions(report);
      const json = toJson([call, execution, now], OPTIONS);
      return step(run, (state) => use((gate) => gate.report(state, json)));
    },
    result(output) {
      const text = asText(output, "the output");
      return use((gate) => gate.result(text));
    },
    card(run, approval, options = {}) {
      const [state, id, shown] = [stateOf(run), asText(approval, "the approval"), settingsOf(options)];
      const [html, card] = JSON.parse(
        use((gate, wasm) => gate.card(state, id, policyIn(wasm, shown.policy), sourcesIn(wasm, shown))),
      );
      return { html, card };
    },
  };
}

/** Starts a run. No other may have the same `id`. */
export function createRun(id: string): Run {
  const text = asText(id, "the run's id");
  return { state: host.run((wasm) => wasm.new_run(text)) };
}

/** Makes the handle to give the model in place of a resource. */
export function grantHandle(run: Run, grant: Grant): string {
  const json = toJson(grant, OPTIONS);
  return step(run, (state) => host.run((wasm) => wasm.grant(state, json)));
}

/** Notes that the model has read untrusted content other than through a tool. */
export function markUntrusted(run: Run): void {
  step(run, (state) => host.run((wasm) => wasm.mark_untrusted(state)));
}

/** Gives a way to run jobs on the gate of `policy`, which each new instance compiles again. */
function compileGate(policy: string): <T>(job: (gate: Bindings.Gate, wasm: Wasm) => T) => T {
  const gates = new WeakMap<Wasm, Bindings.Gate>();
  const use = <T>(job: (gate: Bindings.Gate, wasm: Wasm) => T) =>
    host.run((wasm) => {
      const gate = gates.get(wasm) ?? new wasm.Gate(policy);
      gates.set(wasm, gate);
      return job(gate, wasm);
    });
  use(() => {});
  host.freeWith(use, gates);
  return use;
}

function requestJson(request: GateRequest): string {
  // A string is JSON already. Half a surrogate pair in an object is then rejected, not mended.
  const written = (it: unknown) => (it === undefined || typeof it === "string" ? it : exactJson(it, OPTIONS));
  const given: { call?: unknown; arguments?: unknown } = asOptions(request);
  return toJson({ ...given, call: written(given.call), arguments: written(given.arguments) }, OPTIONS);
}

function step<T>(run: Run, take: (state: string) => string): T {
  const [state, result] = JSON.parse(take(stateOf(run)));
  run.state = state;
  return result;
}

function stateOf(run: Run): string {
  return asText(run?.state, "the run's state");
}
