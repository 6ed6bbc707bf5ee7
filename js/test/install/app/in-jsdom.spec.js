/** @jest-environment jsdom */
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
