import type { Highlighter, Token } from "claimdown/react";
import Prism from "prismjs";

const KINDS: Record<string, Token["kind"]> = {
  keyword: "keyword",
  string: "string",
  comment: "comment",
  number: "constant",
  constant: "constant",
  function: "function",
};

// Or Prism would rewrite the page's code blocks by itself.
Prism.manual = true;

export const highlight: Highlighter = (code, language = "") => {
  const grammar = Object.hasOwn(Prism.languages, language) && Prism.languages[language];
  if (!grammar || typeof grammar !== "object") return undefined;
  let end = 0;
  return Prism.tokenize(code, grammar).flatMap((token) => {
    const start = end;
    end += token.length;
    const kind = typeof token === "string" ? undefined : KINDS[token.type];
    return kind ? [{ start, end, kind }] : [];
  });
};
