import type { UIMessage } from "ai";
import type { Card, Policy, Source } from "claimdown/react";

/** What the browser needs to show an answer. The records' `text` stays on the server. */
export type Message = UIMessage<{ policy: Policy; sources: Source[] }, { card: Card }>;
