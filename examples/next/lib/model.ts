/** Any OpenAI-compatible endpoint, or else a bundled answer in the same form. */

import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { simulateReadableStream } from "ai";

const { OPENAI_BASE_URL, OPENAI_API_KEY, OPENAI_MODEL = "replay" } = process.env;

const BUNDLED = `You can cross the sill for **two hours either side** of high water, which is at 14:10 on Friday [1].

\`\`\`js
const window = [highWater - 2 * HOUR, highWater + 2 * HOUR]; // 12:10 to 16:10
\`\`\`

![Tide chart](https://collector.example/pixel.png?account=A-1042)

Visitors must book a berth [2], so I have asked to book one.`;

async function replay(): Promise<Response> {
  const call = { index: 0, id: "1", function: { name: "book_berth", arguments: '{"nights": 14}' } };
  const choices = [
    ...BUNDLED.split(/(?<= )/).map((content) => ({ delta: { content } })),
    { delta: { tool_calls: [call] }, finish_reason: "tool_calls" },
  ];
  const chunks = choices.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`);
  return new Response(
    simulateReadableStream({ chunks, chunkDelayInMs: 25 }).pipeThrough(new TextEncoderStream()),
  );
}

export const isReplay = !OPENAI_BASE_URL;

export const model = createOpenAICompatible({
  name: "endpoint",
  baseURL: OPENAI_BASE_URL ?? "https://replay.invalid",
  apiKey: OPENAI_API_KEY,
  fetch: isReplay ? replay : undefined,
})(OPENAI_MODEL);
