import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { Answer } from "claimdown/react";
import { buildSync } from "esbuild";
import { createElement as h } from "react";
import { renderToString } from "react-dom/server";
import { build } from "vite";
import { launch, serve } from "./chromium.js";
import { heldCall, policy, read, samples, sources } from "./support.js";

const local = (path) => fileURLToPath(new URL(path, import.meta.url));
const files = {
  "/": `<!doctype html><html lang="en"><title>Test</title><link rel="icon" href="data:,"><link rel="stylesheet" href="/style.css">
    <main></main><script type="module" src="/page.js"></script>`,
  "/page.js": buildSync({ entryPoints: [local("page.js")], bundle: true, format: "esm", write: false })
    .outputFiles[0].text,
  "/style.css": read("js/dist/style.css") + read("src/render/page.css"),
};
const server = await serve((path) => files[path]);
const browser = await launch();
let errors = [];

async function open(path = "/", options = {}) {
  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(server.origin + path);
  return page;
}

afterEach(async () => {
  const unexpected = errors;
  errors = [];
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(unexpected, []);
});
after(() => browser.close().then(server.close));

test("a stream ends as the one-shot answer, loads nothing, and reports what it stopped", async () => {
  const page = await open();
  const text = `${read("examples/answer.md").replace("https://collector.example", server.origin)}\n<img src="${server.origin}/pixel.png">`;
  const result = await page.evaluate(
    async ({ text, ...props }) => {
      let findings;
      const onFindings = (all) => (findings = all.map((it) => it.code));
      for (let end = 0; end < text.length; end += 3) {
        show({ ...structuredClone(props), text: text.slice(0, end), streaming: true, math, onFindings });
        await new Promise((resolve) => setTimeout(resolve));
      }
      const caret = getComputedStyle([...main.querySelectorAll(".cd-answer > p")].at(-1), "::after").content;
      show({ ...props, text, math, onFindings });
      const streamed = main.cloneNode(true);
      show(null);
      show({ ...props, text, math });
      return { findings, caret, isSame: streamed.isEqualNode(main) };
    },
    { text, policy, sources },
  );
  assert.deepEqual(result, {
    findings: ["unknown_source", "image", "link_refused", "misleading_label", "raw_html"],
    caret: '""',
    isSame: true,
  });
  assert.ok(!server.requests.includes("/pixel.png"));
  await page.evaluate(
    () => new Promise((onerror) => Object.assign(new Image(), { onerror, src: "/pixel.png" })),
  );
  assert.ok(server.requests.includes("/pixel.png"), "the server would have seen a request");
  errors = errors.filter((it) => !it.includes("404"));
});

test("settled blocks do not render again, and a selection survives", async () => {
  const page = await open();
  const result = await page.evaluate((sources) => {
    const renders = [];
    const paragraph = ({ node, original }) => renders.push(node.children[0]) && original;
    const step = (text, streaming = true) =>
      show({ text, streaming, sources: structuredClone(sources), policy: {}, components: { paragraph } });
    let text = "First words [1].\n\n- item\n- next";
    step(text);
    getSelection().selectAllChildren(main.querySelector("p"));
    renders.length = 0;
    for (const chunk of [" word", "\n- more", "\n\nLast [2]", " one", "\n\nblock".repeat(30)]) {
      text += chunk;
      step(text);
    }
    step(text, false);
    const selection = String(getSelection());
    const settled = renders.filter((it) => it === "First words " || it === "item");
    step("Another answer");
    return { selection, settled, hasRendered: renders.includes("more"), afresh: main.textContent };
  }, sources);
  assert.match(result.selection, /^First words/);
  assert.deepEqual(
    { ...result, selection: "" },
    { selection: "", settled: [], hasRendered: true, afresh: "Another answer" },
  );
});

test("sources that arrive or change reach their citations", async () => {
  const page = await open();
  const links = await page.evaluate(() =>
    [[], ["/a"], ["/b"], ["/c"]].map((urls, step) => {
      show({
        text: "Tides [1].\n\nMore",
        streaming: step < 2,
        sources: urls.map((url) => ({ id: 1, title: "T", url })),
      });
      return [...main.querySelectorAll("a")].map((it) => it.pathname).join();
    }),
  );
  assert.deepEqual(links, ["", "/a,/a", "/b,/b", "/c,/c"]);
});

test("server markup hydrates in place", async () => {
  const page = await open();
  const props = { text: read("examples/answer.md"), policy, sources };
  await page.evaluate(
    ([html, props]) => {
      main.innerHTML = html;
      window.heading = main.querySelector("h1");
      hydrate(props);
    },
    [renderToString(h(Answer, props)), props],
  );
  await page.getByRole("button", { name: "Copy answer" }).waitFor();
  assert.ok(await page.evaluate(() => window.heading.isConnected));
});

test("the citation card opens on hover and on focus, and stays on a phone's screen", async () => {
  const page = await open("/", { viewport: { width: 340, height: 600 } });
  await page.evaluate((sources) => show({ text: "A [1] b [3]", sources }), sources);
  const card = page.getByRole("tooltip");
  await page.locator(".cd-cite").first().hover();
  assert.equal(await card.textContent(), "kb.example.orgRecord 1Words of 1.");
  const { x, width } = await card.boundingBox();
  assert.ok(x >= 0 && x + width <= 340);
  await card.hover();
  await page.waitForTimeout(300);
  assert.ok(await card.isVisible());
  await page.mouse.move(0, 599);
  await card.waitFor({ state: "detached" });

  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  assert.equal(await card.textContent(), "derivedRecord 3Words of 3.");
  assert.equal(await page.locator(":focus").getAttribute("aria-describedby"), await card.getAttribute("id"));
  await page.keyboard.press("Escape");
  await card.waitFor({ state: "detached" });
});

test("a link under review is revealed by keyboard before it can be followed", async () => {
  const page = await open();
  await page.evaluate(() =>
    show({ text: "[a](https://other.example/x?y)", policy: { unlisted_links: "review" } }),
  );
  assert.equal(await page.getByRole("link").count(), 0);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  assert.equal(await page.getByRole("link").textContent(), "https://other.example/x?y");
});

test("code, tables and the answer are copied from the tree", async () => {
  const page = await open();
  await page.evaluate(() => show({ text: "```sh\nls\u200b -l\n```\n| a | =b |\n|-|-|\n| 1 | 2 |" }));
  const copy = async (name) => {
    const button = await page.getByRole("button", { name }).elementHandle();
    await button.click();
    await page.waitForFunction((it) => it.textContent === "Copied", button);
    return page.evaluate(() => navigator.clipboard.readText());
  };
  assert.equal(await copy("Copy code"), "ls -l");
  assert.equal(await copy("Copy table"), "a\t'=b\n1\t2");
  assert.equal(await copy("Copy answer"), "ls -l\n\na\t'=b\n1\t2");
});

test("a table is saved as the CSV that Rust writes", async () => {
  const page = await open();
  const text = "| a |\n|-|\n| b |\n\n> | 潮 |\n> |-|\n> | =1 [1] |";
  await page.evaluate((props) => show({ ...props, csv, streaming: true }), { text, sources });
  const buttons = page.getByRole("button", { name: "Download CSV" });
  assert.equal(await buttons.count(), 0);
  await page.evaluate((props) => show(props), { text, sources });
  assert.equal(await buttons.count(), 0);
  await page.evaluate((props) => show({ ...props, csv }), { text, sources });
  const [download] = await Promise.all([page.waitForEvent("download"), buttons.nth(1).click()]);
  const expected = `\ufeff"潮","Sources"\r\n"'=1","[1] Record 1 <https://kb.example.org/1>"\r\n`;
  assert.equal(readFileSync(await download.path(), "utf8"), expected);
});

test("the review card is accessible, and its buttons give the approval's id", async () => {
  const page = await open("/", { viewport: { width: 360, height: 800 } });
  const { card } = heldCall().shown;
  await page.evaluate(axe.source);
  await page.evaluate((card) => showCard({ card, onApprove: (id) => (window.approved = id) }), card);
  const { violations } = await page.evaluate(() =>
    axe.run({ rules: { "page-has-heading-one": { enabled: false } } }),
  );
  assert.deepEqual(
    violations.map((it) => `${it.id}: ${it.nodes[0].html}`),
    [],
  );
  await page.getByRole("button", { name: "Approve" }).click();
  assert.deepEqual(await page.evaluate(() => [approved, document.documentElement.scrollWidth]), [
    card.approval,
    360,
  ]);
});

test("axe finds nothing, in light and dark, and nothing overflows a phone", async () => {
  const text = `<think>Hm</think>\n${read("examples/answer.md")}\n- [x] done\n\nمرحبا \`code\` بالعالم [1]\n\n$$${"a + ".repeat(40)}b$$`;
  const claims = samples().find((it) => it.from === "claims");
  for (const colorScheme of ["light", "dark"]) {
    const page = await open("/", { colorScheme, viewport: { width: 360, height: 800 } });
    await page.evaluate(axe.source);
    for (const props of [{ text, sources, policy: { ...policy, unlisted_links: "review" } }, claims]) {
      await page.evaluate((props) => show({ ...props, math }), props);
      await page.locator(".cd-cite").first().focus();
      const { violations } = await page.evaluate(() =>
        axe.run({ rules: { "page-has-heading-one": { enabled: false } } }),
      );
      assert.deepEqual(
        violations.map((it) => `${it.id}: ${it.nodes[0].html}`),
        [],
      );
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
  }
});

test("an override that throws costs one answer, until its text changes", async () => {
  const page = await open();
  const shown = await page.evaluate(() => {
    const fences = { json: ({ code }) => JSON.parse(code).a };
    return ['```json\n{"a"', '```json\n{"a": "fine"}'].map((text) => {
      show({ text, fences, streaming: true, onError() {} });
      return main.textContent;
    });
  });
  assert.deepEqual(shown, ["This answer could not be shown.", "fine"]);
  errors = errors.filter((it) => !it.includes("JSON"));
});

test("where WASM is forbidden the text shows, with nothing hidden, and the error names the fix", async () => {
  const page = await open("/?csp=script-src 'self'");
  await page.evaluate(() =>
    show({
      text: "**a**\u202e <\u{e0041}b>",
      onError: (error) => (window.failure = `${error.code} ${error.message}`),
    }),
  );
  assert.equal(await page.locator("main").textContent(), "**a** <b>");
  assert.match(
    await page.evaluate(() => window.failure),
    /^wasm_unavailable .*wasm-unsafe-eval.*claimdown\/tree/,
  );
});

test("unmounting a streaming answer frees its WASM memory", async () => {
  const page = await open();
  const [before, after] = await page.evaluate(() =>
    [10, 150].map((rounds) => {
      const text = `\`\`\`\n${"line of code\n".repeat(4000)}`;
      for (let round = 0; round < rounds; round++) {
        for (const props of [{ text: "```\n" }, { text }]) show({ ...props, streaming: true });
        show(null);
      }
      return wasmBytes();
    }),
  );
  assert.equal(after, before);
});

test("claimdown/dom builds the Rust renderer's DOM from either kind of patch", async () => {
  const page = await open();
  const faults = await page.evaluate(
    ([samples, policy]) =>
      samples.filter(({ text, ...rest }) => {
        const [fromTree, fromHtml, whole] = [0, 1, 2].map(() =>
          Object.assign(document.createElement("div"), { className: "cd-answer" }),
        );
        const view = dom.createView(fromTree);
        const [tree, html] = ["tree", "html"].map((to) => claimdown.createStream({ ...rest, policy, to }));
        const step = (method, chunk) => {
          view.apply(tree[method](chunk));
          dom.applyHtmlPatch(fromHtml, html[method](chunk));
          whole.innerHTML = html.frame().html.slice('<div class="cd-answer">'.length, -"</div>".length);
          return whole.isEqualNode(fromTree) && whole.isEqualNode(fromHtml);
        };
        const size = text.length < 500 ? 2 : text.length >> 4;
        return !(
          text.match(new RegExp(`[^]{1,${size}}`, "g")).every((chunk) => step("push", chunk)) &&
          step("finish")
        );
      }),
    [samples(), policy],
  );
  assert.deepEqual(
    faults.map((it) => it.text),
    [],
  );
});

test("the playground streams its example and explains a bad policy", async () => {
  const { output } = await build({
    root: local("../playground"),
    base: "/playground/",
    logLevel: "error",
    build: { write: false },
  });
  for (const file of output) files[`/playground/${file.fileName}`] = file.code ?? file.source;
  const page = await open("/playground/index.html");
  await page.getByRole("button", { name: "Stream it" }).click();
  await page.locator(".cd-answer[aria-busy] h1").waitFor();
  await page.getByRole("button", { name: "Skip to the end" }).click();
  await page.locator(".findings", { hasText: "link_refused" }).waitFor();
  await page.getByLabel("Policy").fill('{"link": []}');
  assert.match(await page.getByRole("alert").textContent(), /unknown field `link`/);
});
