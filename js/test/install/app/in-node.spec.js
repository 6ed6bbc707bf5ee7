const { renderHtml } = require("claimdown");
const answer = require("./answer.json");

test("renders a cited answer", () => {
  expect(renderHtml(answer.text, answer).html).toContain("cd-cite");
});
