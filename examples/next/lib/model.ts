/** Any OpenAI-compatible endpoint, or else a bundled answer in the same form. */

import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError, type FinishReason, jsonSchema, type ModelMessage, streamText, tool } from "ai";
import { type Ending, prompt } from "claimdown/server";
import { gate, sources } from "./harbour";
import { replay } from "./replay";

const { OPENAI_BASE_URL, OPENAI_API_KEY, OPENAI_MODEL, MODEL_TIMEOUT_SECONDS = "30" } = process.env;

export const isReplay = !OPENAI_BASE_URL && !OPENAI_MODEL;
const isHalfSet = !OPENAI_BASE_URL !== !OPENAI_MODEL;

const endpoint = createOpenAICompatible({
  name: "endpoint",
  baseURL: OPENAI_BASE_URL ?? "https://replay.invalid",
  apiKey: OPENAI_API_KEY,
  fetch: isReplay ? replay : undefined,
});

// With no `execute`, the SDK runs nothing: each call goes to the gate.
const tools = Object.fromEntries(
  gate
    .tools("chat")
    .map(({ name, description, parameters }) => [
      name,
      tool({ description, inputSchema: jsonSchema(parameters) }),
    ]),
);

/** The parts of the answer. It throws if the request fails, the model falls silent or the reader leaves. */
export async function* ask(question: string, history: ModelMessage[], left: AbortSignal) {
  if (isHalfSet) throw new Error("no model is named");
  const { instructions, messages } = prompt(sources, { question });
  const silence = new AbortController();
  const timeout = new DOMException("the model is silent", "TimeoutError");
  const timer = setTimeout(() => silence.abort(timeout), Number(MODEL_TIMEOUT_SECONDS) * 1000);
  const abortSignal = AbortSignal.any([left, silence.signal]);
  const { fullStream } = streamText({
    model: endpoint(OPENAI_MODEL ?? ""),
    system: instructions,
    // The prompt's example, the conversation, and then the evidence with the new question.
    messages: [...messages.slice(1, -1), ...history, ...messages.slice(-1)],
    tools,
    abortSignal,
    maxRetries: 0,
    // The default logs the whole request.
    onError() {},
  });
  try {
    for await (const part of fullStream) {
      timer.refresh();
      if (part.type === "error") throw part.error;
      if (part.type === "abort") throw abortSignal.reason;
      yield part;
    }
  } finally {
    clearTimeout(timer);
    silence.abort();
  }
}

export function endingOf(reason: FinishReason): Ending | undefined {
  if (reason === "stop" || reason === "tool-calls") return undefined;
  return reason === "content-filter" ? "declined" : "cut_off";
}

/** Why a request failed, for the reader. A provider's own message may quote the prompt. */
export function explain(error: unknown): string {
  if (isHalfSet) return "Set both OPENAI_BASE_URL and OPENAI_MODEL, or neither.";
  if (error instanceof DOMException && error.name === "TimeoutError") return "The model took too long.";
  if (!APICallError.isInstance(error) || error.statusCode === 200) return "The model's answer broke off.";
  if (error.statusCode === 401) return "The model refused the key in OPENAI_API_KEY.";
  if (error.statusCode === 429) return "The model is busy. Ask again in a moment.";
  return error.statusCode ? "The model answered with an error." : "The model could not be reached.";
}
