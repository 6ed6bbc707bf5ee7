import { readFileSync } from "node:fs";
import { renderHtml } from "claimdown";
import { Answer } from "claimdown/react";
import { createElement } from "react";
import { renderToString } from "react-dom/server";

const answer = JSON.parse(readFileSync("answer.json", "utf8"));
console.log(renderHtml(answer.text, answer).html);
console.log(renderToString(createElement(Answer, answer)));
