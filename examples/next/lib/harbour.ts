/** What the server decides: the evidence, the links and the tools. */

import { createGate, createRun, markUntrusted, type Policy, type Run, type Source } from "claimdown/server";

export const policy: Policy = { links: ["docs.example.com"] };

/** A real application retrieves these for each question, from what its user may see. */
export const sources: Source[] = [
  {
    id: 1,
    title: "Wren Haven tide tables",
    url: "https://harbour.example.org/tides",
    excerpt: "The sill is covered for two hours either side of high water.",
    text: "The sill is covered for two hours either side of high water. High water on Friday is at 14:10.",
  },
  {
    id: 2,
    title: "Harbour byelaws, part 4",
    url: "https://harbour.example.org/byelaws",
    text: "Visiting boats must book a berth. A booking is charged in full and is not refunded.",
  },
];

export const gate = createGate({
  version: "1",
  nodes: { chat: { automatic: ["book_berth"] } },
  tools: {
    book_berth: {
      description: "Book a visitor's berth.",
      effects: ["writes"],
      consequence: "Your account is charged for each night.",
      schema: {
        type: "object",
        required: ["nights"],
        properties: { nights: { type: "integer", minimum: 1 } },
      },
      arguments: { nights: { clamp: { max: 7 } }, account: { bound: true } },
    },
  },
});

/** A real application takes the requester and the account from its session. */
export function requestFor(tool: string, input: object) {
  const now = Math.floor(Date.now() / 1000);
  return { node: "chat", requester: "skipper", now, tool, arguments: input, bound: { account: "A-1042" } };
}

/** Retrieved text is untrusted, so in this run every write is held. */
export function startRun(): Run {
  const run = createRun(crypto.randomUUID());
  markUntrusted(run);
  return run;
}

type Waiting = Map<string, { run: Run; tool: string; input: object }>;

/** By approval id. Next bundles each route apart, so they share it through the global object. */
const shared = globalThis as { waiting?: Waiting };
shared.waiting ??= new Map();
export const waiting: Waiting = shared.waiting;
