import "claimdown/style.css";
import "./playground.css";
import { csv } from "claimdown/csv";
import { math } from "claimdown/math";
import { Answer, type Finding } from "claimdown/react";
import { type ReactNode, StrictMode, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import markdown from "../../examples/answer.md?raw";
import claims from "../../examples/claims.json?raw";
import exampleSources from "../../examples/sources.json?raw";
import { highlight } from "./highlight.js";

type Format = "markdown" | "claims";

const EXAMPLE_POLICY = JSON.stringify({ links: ["docs.example.com"], unlisted_links: "text" }, null, 2);
const STEP_CHARACTERS = 4;
const STEP_MS = 16;

function Playground(): ReactNode {
  const [from, setFrom] = useState<Format>("markdown");
  const [texts, setTexts] = useState({ markdown, claims });
  const [policy, setPolicy] = useState(EXAMPLE_POLICY);
  const [sources, setSources] = useState(exampleSources);
  const [streamed, setStreamed] = useState(Number.POSITIVE_INFINITY);
  const [findings, setFindings] = useState<Finding[]>([]);
  const [failure, setFailure] = useState<{ message: string; inputs: string }>();

  const text = texts[from];
  const streaming = streamed < text.length;
  const inputs = [from, text, policy, sources].join();
  useEffect(() => {
    if (!streaming) return;
    const timer = setInterval(() => setStreamed((length) => length + STEP_CHARACTERS), STEP_MS);
    return () => {
      clearInterval(timer);
      setStreamed(Number.POSITIVE_INFINITY);
    };
  }, [streaming]);

  return (
    <>
      <header>
        <h1>claimdown playground</h1>
        <select aria-label="Format" value={from} onChange={(event) => setFrom(event.target.value as Format)}>
          <option value="markdown">Markdown</option>
          <option value="claims">Claim JSON</option>
        </select>
        <button type="button" onClick={() => setStreamed(streaming ? text.length : 0)}>
          {streaming ? "Skip to the end" : "Stream it"}
        </button>
      </header>
      <main>
        <div className="inputs">
          <Editor
            name="Model output"
            value={text}
            onChange={(value) => setTexts({ ...texts, [from]: value })}
          />
          <Editor name="Policy" value={policy} onChange={setPolicy} />
          <Editor name="Sources" value={sources} onChange={setSources} />
        </div>
        <section aria-label="Result" className="result">
          <Answer
            {...{ from, streaming, policy, sources, math, csv, highlight }}
            text={text.slice(0, streamed)}
            onFindings={setFindings}
            onError={({ message }) => setFailure({ message, inputs })}
          />
        </section>
        <section aria-labelledby="findings" className="findings">
          <h2 id="findings">Findings</h2>
          {failure?.inputs === inputs ? (
            <p role="alert">{failure.message}</p>
          ) : (
            <Findings {...{ findings, text }} />
          )}
        </section>
      </main>
    </>
  );
}

function Editor(props: { name: string; value: string; onChange(value: string): void }): ReactNode {
  return (
    <label>
      {props.name}
      <textarea
        spellCheck={false}
        value={props.value}
        onChange={(event) => props.onChange(event.target.value)}
      />
    </label>
  );
}

function Findings({ findings, text }: { findings: Finding[]; text: string }): ReactNode {
  const bytes = new TextEncoder().encode(text);
  const places = new Map(findings.map((it) => [`${it.code} ${it.start}`, it]));
  if (findings.length === 0) return <p>None.</p>;
  return (
    <ul>
      {[...places].map(([key, { code, start, end }]) => (
        <li key={key}>
          <strong>{code}</strong>
          <code>{new TextDecoder().decode(bytes.subarray(start, end))}</code>
        </li>
      ))}
    </ul>
  );
}

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <Playground />
  </StrictMode>,
);
