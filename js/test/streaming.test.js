// How the views follow a growing answer, in Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Answer } from "claimdown/react";
import { createElement as h } from "react";
import { renderToString } from "react-dom/server";
import { evidenceSamples } from "./evidence.js";
import { expectErrors, open, server, show, testBoth } from "./site.js";
import { policy, read, samples, sources } from "./support.js";

testBoth("a stream ends as the one-shot answer, loads nothing, and reports what it stopped", async (page) => {
  const example = read("examples/answer.md").replace("https://collector.example", server.origin);
  const text = `${example}\n<img src="${server.origin}/pixel.png">`;
  const result = await page.evaluate(
    async ({ text, ...props }) => {
      let findings;
      const onFindings = (all) => (findings = all.map((it) => it.code));
      for (let end = 0; end < text.length; end += 5) {
        await show({
          ...structuredClone(props),
          text: text.slice(0, end),
          streaming: true,
          math,
          onFindings,
        });
      }
      const caret = getComputedStyle([...main.querySelectorAll(".cd-answer > p")].at(-1), "::after").content;
      await show({ ...props, text, math, onFindings });
      await task();
      const streamed = main.cloneNode(true);
      await show(null);
      await show({ ...props, text, math });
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
  assert.ok(server.requests.splice(0).includes("/pixel.png"), "the server would have seen a request");
  expectErrors(/404/);
});

testBoth("settled blocks do not render again, and equal settings start nothing afresh", async (page) => {
  const result = await page.evaluate(async (sources) => {
    const renders = [];
    const paragraph = ({ node, original }) => renders.push(node.children[0]) && original;
    const step = (text, streaming = true) =>
      show({ text, streaming, sources: structuredClone(sources), policy: {}, components: { paragraph } });
    let text = "First words [1].\n\n- item\n- next";
    await step(text);
    text += " word";
    await step(text);
    renders.length = starts.count = 0;
    for (const chunk of ["\n- more", "\n\nLast [2]", " one", "\n\nblock".repeat(30)]) {
      text += chunk;
      await step(text);
    }
    await step(text, false);
    const settled = renders.filter((it) => it === "First words " || it === "item");
    const restarts = starts.count;
    await step("Another answer");
    return { settled, restarts, hasRendered: renders.includes("more"), afresh: main.textContent };
  }, sources);
  assert.deepEqual(result, { settled: [], restarts: 0, hasRendered: true, afresh: "Another answer" });
});

testBoth("a selection survives in the paragraph or the code that is growing", async (page) => {
  const selections = await page.evaluate(async () => {
    const words = (code) =>
      [...code.matchAll(/\w+ /g)].map((it) => ({
        start: it.index,
        end: it.index + it[0].length,
        kind: "string",
      }));
    const found = [];
    for (const [start, highlight] of [
      [""],
      ["```js\n"],
      ["```js\n", words],
      ["```js\n", async (code) => words(code)],
    ]) {
      let text = `${start}The tide rises`;
      await show(null);
      await show({ text, streaming: true, highlight });
      await task();
      const changed = new Promise((resolve) =>
        document.addEventListener("selectionchange", resolve, { once: true }),
      );
      getSelection().empty();
      window.find("de ris");
      await changed;
      for (const chunk of [" twice", " **a", " day** and", "\n`more`"]) {
        text += chunk;
        await show({ text, streaming: true, highlight });
        await task();
      }
      found.push(String(getSelection()));
    }
    return found;
  });
  assert.deepEqual(selections, Array(4).fill("de ris"));
});

testBoth("sources that arrive or change reach their chips, from text and from a tree", async (page) => {
  const links = await page.evaluate(async () => {
    const shown = [];
    const step = async (props) => {
      await show(props);
      shown.push([...main.querySelectorAll("a")].map((it) => it.pathname).join());
    };
    const text = "Tides [1].\n\nMore";
    const record = { id: 1, title: "T", url: "/a" };
    await step({ text, streaming: true, sources: [] });
    await step({ text, streaming: true, sources: [record] });
    await step({ text, streaming: true, sources: [Object.assign(record, { url: "/b" })] });
    await step({ text, sources: [{ ...record, url: "/c" }] });
    await step({ text, sources: [{ ...record, url: "/d" }] });
    const { tree } = claimdown.parse(text, { sources: [record] });
    await step({ tree: { ...tree, sources: [] } });
    await step({ tree });
    await step({ tree: { ...tree, sources: [{ ...tree.sources[0], url: "/e" }] } });
    return shown;
  });
  assert.deepEqual(links, ["", "/a,/a", "/b,/b", "/c,/c", "/d,/d", "", "/b,/b", "/e,/e"]);
});

testBoth("an answer that ends early keeps its last clean frame, and says how it ended", async (page) => {
  const text = "Fine **half a wo";
  await show(page, { text, streaming: true });
  await show(page, { text, ending: "stopped" });
  const stopped = await page.locator(".cd-answer").innerHTML();
  assert.match(stopped, /<strong>half a wo<\/strong>.*data-notice="stopped"/);
  await show(page, null);
  await show(page, { text, ending: "stopped", streaming: true });
  assert.equal(await page.locator(".cd-answer:not([aria-busy])").innerHTML(), stopped);
  await show(page, { text, ending: "cut_off" });
  assert.equal(await page.locator(".cd-notice").textContent(), "This answer is incomplete.");
});

testBoth("what throws costs only its own place, and is reported once", async (page) => {
  const result = await page.evaluate(async () => {
    const errors = [];
    const fail = (message) => () => {
      throw new Error(message);
    };
    const props = {
      fences: { json: ({ code }) => make("output", {}, JSON.parse(code).a) },
      components: { strong: fail("strong") },
      mentions: [{ pattern: /T-\d/, component: fail("mention") }],
      math: fail("math"),
      highlight: fail("highlight"),
      onError: (error) => errors.push(error.name === "SyntaxError" ? "fence" : error.message),
      streaming: true,
    };
    const shown = [];
    let text = "**a** T-1 $x^2$ **b**\n```json\n";
    for (const chunk of ['{"a"', ': "fi', 'ne"}']) {
      text += chunk;
      await show({ ...props, text });
      await task();
      shown.push(main.textContent);
    }
    return { shown, errors: errors.sort() };
  });
  assert.deepEqual(result, {
    shown: ['a T-1 x^2 b{"a"', 'a T-1 x^2 b{"a": "fi', "a T-1 x^2 bfine"],
    errors: ["fence", "highlight", "math", "mention", "strong"],
  });
});

testBoth("bad settings show a notice, and are reported once", async (page) => {
  const result = await page.evaluate(async () => {
    const codes = [];
    const onError = (error) => codes.push(error.code);
    for (const text of ["a", "ab", "abc"]) {
      await show({ text, streaming: true, policy: { link: [] }, labels: { failed: "Nein" }, onError });
    }
    const failed = main.textContent;
    await show({ text: "abc", onError });
    return [failed, main.textContent, codes];
  });
  assert.deepEqual(result, ["Nein", "abc", ["invalid_policy"]]);
});

testBoth("removing a streaming answer frees its WASM memory", async (page) => {
  const [before, after] = await page.evaluate(async () => {
    const text = `\`\`\`\n${"line of code\n".repeat(4000)}`;
    const after = async (rounds) => {
      for (let round = 0; round < rounds; round++) {
        for (const props of [{ text: "```\n" }, { text }]) await show({ ...props, streaming: true });
        await show(null);
      }
      return wasmBytes();
    };
    return [await after(10), await after(100)];
  });
  assert.equal(after, before);
});

for (const view of ["react", "element"]) {
  test(`${view}: where WASM is forbidden the text shows, with nothing hidden, and the error names the fix`, async () => {
    const page = await open(`/?view=${view}&csp=script-src 'self'`);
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
}

test("react: a lazy override shows the original until it has loaded", async () => {
  const page = await open();
  await page.evaluate(() => {
    const chart = React.lazy(() => new Promise((resolve) => (window.load = resolve)));
    return show({ text: "Before\n```chart\ndata\n```\nAfter", fences: { chart } });
  });
  assert.match(await page.locator("main").innerText(), /^Before\s+data\s+After$/);
  await page.evaluate(() => load({ default: () => h("output", null, "drawn") }));
  await page.locator("output").waitFor();
  assert.match(await page.locator("main").innerText(), /^Before\s+drawn\s+After$/);
});

test("react: a hidden activity and an interrupted transition go on with one stream", async () => {
  const page = await open();
  const result = await page.evaluate(async () => {
    // The engine's own rehearsal comes first.
    while (wasmBytes() === 0) await task();
    starts.count = 0;
    const texts = Array.from({ length: 12 }, (_, index) => "word ".repeat(index + 1));
    for (const text of texts) {
      render(h(React.Activity, { mode: "hidden" }, h(Answer, { text, streaming: true })));
      while (main.textContent !== text.trim()) await task();
    }
    const hidden = starts.count;
    render(null);
    starts.count = 0;
    render(h(Stalling, { first: texts[0] }));
    for (const text of texts.slice(1)) {
      React.startTransition(() => stalling.setText(text));
      while (stalling.rendered !== text) await task();
      stalling.setTick(text);
      await task();
    }
    return { hidden, interrupted: starts.count, shown: main.textContent };
  });
  assert.deepEqual(result, { hidden: 1, interrupted: 1, shown: "word" });
});

test("a page starts the engine before its first answer, with the browser's own decompressor", async () => {
  const page = await open();
  await page.addInitScript(() => {
    window.DecompressionStream = new Proxy(DecompressionStream, {
      construct(Own, [format]) {
        window.unpacked = format;
        return new Own(format);
      },
    });
  });
  await page.reload();
  await page.waitForFunction(() => wasmBytes() > 0);
  assert.equal(await page.evaluate(() => window.unpacked), "gzip");
});

test("react: earlier messages do no work while another streams", async () => {
  const page = await open();
  const result = await page.evaluate((sources) => {
    let reads = 0;
    const counted = new Proxy(sources, { get: (target, key) => ++reads && target[key] });
    const chat = (text) =>
      h(
        React.Fragment,
        null,
        h(Answer, { text: "Stable props [1]", sources: counted }),
        h(Answer, { text: "Inline props [1]", sources: structuredClone(sources), onFindings() {} }),
        h(Answer, { text, streaming: true }),
      );
    render(chat("a"));
    reads = starts.count = 0;
    for (const text of ["a b", "a b c"]) render(chat(text));
    return [reads, starts.count, main.lastChild.textContent];
  }, sources);
  assert.deepEqual(result, [0, 0, "a b c"]);
});

test("react: server markup hydrates in place, with overrides too", async () => {
  const page = await open();
  const props = { text: read("examples/answer.md"), policy, sources };
  await page.evaluate(
    ([html, props]) => {
      main.innerHTML = html;
      window.heading = main.querySelector("h1");
      hydrate({ ...props, components: { table: ({ original }) => original } });
    },
    [renderToString(h(Answer, { ...props, components: { table: ({ original }) => original } })), props],
  );
  await page.getByRole("button", { name: "Copy table" }).waitFor();
  assert.ok(await page.evaluate(() => window.heading.isConnected));
});

test("claimdown/dom builds the Rust renderer's DOM from either kind of patch", async () => {
  const page = await open();
  const faults = await page.evaluate(
    ([samples, policy]) =>
      samples.filter(({ text, ...rest }) => {
        const [fromTree, fromHtml, whole] = [0, 1, 2].map(() =>
          Object.assign(document.createElement("div"), { className: "cd-answer" }),
        );
        const view = dom.createView(fromTree, { controls: false });
        const [tree, html] = ["tree", "html"].map((to) => claimdown.createStream({ policy, ...rest, to }));
        const step = (method, chunk) => {
          view.apply(tree[method](chunk));
          dom.applyHtmlPatch(fromHtml, html[method](chunk));
          whole.innerHTML = html.frame().html.slice('<div class="cd-answer">'.length, -"</div>".length);
          return whole.isEqualNode(fromTree) && whole.isEqualNode(fromHtml);
        };
        const size = text.length < 500 ? 2 : text.length >> 4;
        const chunks = text.match(new RegExp(`[^]{1,${size}}`, "g")) ?? [];
        return !(chunks.every((chunk) => step("push", chunk)) && step("finish"));
      }),
    [[...samples(), ...evidenceSamples], policy],
  );
  assert.deepEqual(
    faults.map((it) => it.text),
    [],
  );
});
