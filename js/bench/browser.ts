/** Three jobs in Chromium beside the React peers, and the size of each entry. */

import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";
import { launch, serve } from "../test/chromium.js";
import { corpora } from "./corpus.js";

declare const names: string[];
declare const reactNames: string[];
declare function time(name: string, texts: string[], step: number): Promise<[number, number]>;

const local = (path: string) => fileURLToPath(new URL(path, import.meta.url));

function bundle(entry: string, options: BuildOptions): string {
  const production = {
    bundle: true,
    minify: true,
    format: "esm",
    jsx: "automatic",
    loader: { ".css": "empty" },
  } as const;
  return buildSync({ entryPoints: [local(entry)], ...production, ...options, write: false }).outputFiles[0]
    .text;
}

for (const entry of ["react", "element", "tree", "dom", "page", "math"]) {
  const script = bundle(`../dist/esm/${entry}.js`, { external: ["react"] });
  console.log(`claimdown/${entry}: ${(gzipSync(script, { level: 9 }).length / 1000).toFixed(1)} KB gzipped`);
}

const all = corpora().map(([, samples]) => samples.map((it) => it.text));
const [answers] = all;
const distance = (text: string) => Math.abs(text.length - 30_000);
const reports = all
  .flat()
  .sort((a, b) => distance(a) - distance(b))
  .slice(0, 3);
const spread = (count: number) =>
  Array.from({ length: count }, (_, at) => answers[Math.floor((at * answers.length) / count)]);
const jobs: [string, string[], number][] = [
  ["100 answers at once", spread(100), 0],
  ["10 answers, 16 characters a step", spread(10), 16],
  ["three 30 KB reports, 32 a step", reports, 32],
];

/** They are not among those that are timed. */
const warmUp = answers.filter((text) => !jobs.some(([, texts]) => texts.includes(text))).slice(0, 20);

const peers = {
  external: ["@terrastruct/d2"],
  alias: { react: local("../node_modules/react"), "react-dom": local("../node_modules/react-dom") },
};
const firstAnswer = (name: string, from: string, prop: string) => {
  const contents = `import { ${name} } from "${from}";
    import { createElement } from "react"; import { flushSync } from "react-dom"; import { createRoot } from "react-dom/client";
    export const show = (text) => flushSync(() => createRoot(document.body).render(createElement(${name}, { ${prop}: text })));`;
  return bundle("", { ...peers, entryPoints: [], stdin: { contents, resolveDir: local(".") } });
};
const files: Record<string, string> = {
  "/": '<script type="module" src="/page.js"></script>',
  "/page.js": bundle("page.tsx", peers),
  "/claimdown.js": firstAnswer("Answer", "../dist/esm/react.js", "text"),
  "/Streamdown.js": firstAnswer("Streamdown", "streamdown", "children"),
};
const server = await serve((path: string) => files[path] ?? "");
const browser = await launch();

async function inFreshPage<T, A>(run: (argument: A) => T, argument: A, path = "/"): Promise<T> {
  const page = await browser.newPage();
  // The peers would load the answers' images.
  await page.goto(
    `${server.origin}${path}?csp=default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'unsafe-inline'`,
  );
  // Loading is left out for all: the peers evaluate their scripts, and claimdown compiles its WASM.
  await page.waitForTimeout(300);
  return page.evaluate(run as (argument: unknown) => T, argument).finally(() => page.close());
}

const [renderers, reactRenderers] = await inFreshPage(() => [names, reactNames], undefined);
const reactPeers = reactRenderers.filter((name) => !/^(claimdown|React,)/.test(name));
for (const [title, texts, step] of jobs) {
  console.log(`${title}: best of three fresh pages, in ms`);
  const fastest: Record<string, number> = {};
  for (const name of renderers) {
    const runs = [];
    for (let run = 0; run < 3; run++) {
      const job = { name, warmUp, texts, step };
      runs.push(
        await inFreshPage(
          (it) => time(it.name, it.warmUp, 0).then(() => time(it.name, it.texts, it.step)),
          job,
        ),
      );
    }
    fastest[name] = Math.min(...runs.map(([ms]) => ms));
    console.log(
      `  ${name.padEnd(21)} ${fastest[name].toFixed(0).padStart(6)}  (${runs[0][1]} characters shown)`,
    );
  }
  const best = Math.min(...reactPeers.map((name) => fastest[name]));
  console.log(`  claimdown is ${(best / fastest.claimdown).toFixed(1)} times as fast as the best React peer`);
}
console.log("import to first rendered answer: best of five fresh pages, in ms");
for (const name of ["claimdown", "Streamdown"]) {
  const job = `(async () => { const start = performance.now();
    (await import("/${name}.js")).show(${JSON.stringify(answers[0])}); return performance.now() - start; })()`;
  const runs: number[] = [];
  for (let run = 0; run < 5; run++) runs.push(await inFreshPage(job as never, undefined, "/empty"));
  console.log(
    `  ${name.padEnd(17)} ${Math.min(...runs)
      .toFixed(0)
      .padStart(6)}`,
  );
}
await browser.close();
server.close();
