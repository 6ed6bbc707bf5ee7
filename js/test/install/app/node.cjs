const { renderHtml } = require("claimdown");
const { Answer } = require("claimdown/react");
const { createElement } = require("react");
const { renderToString } = require("react-dom/server");
const answer = require("./answer.json");

console.log(renderHtml(answer.text, answer).html);
console.log(renderToString(createElement(Answer, answer)));
