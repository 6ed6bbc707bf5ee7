/** @jest-environment jsdom */
const { csv } = require("claimdown/csv");
const { math } = require("claimdown/math");
const { Answer } = require("claimdown/react");
const { act, createElement, StrictMode } = require("react");
const { createRoot } = require("react-dom/client");
const answer = require("./answer.json");

globalThis.IS_REACT_ACT_ENVIRONMENT = true;

test("streams a cited answer", () => {
  const warn = jest.spyOn(console, "error");
  const container = document.createElement("div");
  const root = createRoot(container);
  for (let end = 0; end <= answer.text.length; end++) {
    const props = { ...answer, text: answer.text.slice(0, end), streaming: end < answer.text.length, math };
    act(() => root.render(createElement(StrictMode, null, createElement(Answer, props))));
  }
  expect(container.querySelector(".cd-cite").getAttribute("href")).toBe("/tides");
  expect(container.innerHTML).toContain("<msup>");
  expect(warn).not.toHaveBeenCalled();
});

test("loads the CSV writer when it is first used", async () => {
  expect(await csv("a | b\n-|-\n1 | 2", {})).toEqual(['"a","b"\r\n1,2\r\n']);
});
