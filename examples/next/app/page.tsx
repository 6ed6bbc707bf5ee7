import type { ReactNode } from "react";
import { isReplay } from "../lib/model";
import { Chat } from "./chat";

// The endpoint is named when the server starts, not when it is built.
export const dynamic = "force-dynamic";

export default function Page(): ReactNode {
  return (
    <main>
      <h1>Harbour assistant</h1>
      {isReplay && <p>This replays a bundled answer. Set OPENAI_BASE_URL and OPENAI_MODEL to ask a model.</p>}
      <Chat />
    </main>
  );
}
