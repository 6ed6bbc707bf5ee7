import {
  convertToModelMessages,
  createUIMessageStream,
  createUIMessageStreamResponse,
  jsonSchema,
  streamText,
  tool,
} from "ai";
import { prompt } from "claimdown/server";
import { gate, policy, requestFor, sources, startRun, waiting } from "../../../lib/harbour";
import type { Message } from "../../../lib/message";
import { model } from "../../../lib/model";

export async function POST(request: Request): Promise<Response> {
  const { messages }: { messages: Message[] } = await request.json();
  const { instructions, evidence } = prompt(sources);
  const run = startRun();

  const stream = createUIMessageStream<Message>({
    async execute({ writer }) {
      // The gate checks the arguments, and nothing runs here.
      const propose = (name: string) => (input: object) => {
        const { approval, audit, message } = gate.decide(run, requestFor(name, input));
        console.log(JSON.stringify(audit));
        if (approval) {
          waiting.set(approval, { run, tool: name, input });
          writer.write({ type: "data-card", data: gate.card(run, approval).card });
        }
        return message;
      };
      const tools = gate
        .tools("chat")
        .map(({ name, description, parameters }) => [
          name,
          tool({ description, inputSchema: jsonSchema<object>(parameters), execute: propose(name) }),
        ]);
      const result = streamText({
        model,
        system: instructions,
        messages: [{ role: "user", content: evidence }, ...(await convertToModelMessages(messages))],
        tools: Object.fromEntries(tools),
      });
      const shown = { policy, sources: sources.map(({ text: _text, ...record }) => record) };
      writer.merge(
        result.toUIMessageStream({
          messageMetadata: ({ part }) => (part.type === "start" ? shown : undefined),
        }),
      );
    },
  });
  return createUIMessageStreamResponse({ stream });
}
