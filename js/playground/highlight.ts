import type { Highlighter, Token } from "claimdown/react";
import { createCssVariablesTheme, createHighlighterCoreSync } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";
import js from "shiki/langs/javascript.mjs";
import python from "shiki/langs/python.mjs";
import shell from "shiki/langs/shellscript.mjs";

// This theme's colours are names such as `var(--shiki-token-keyword)`, which give the kind.
const theme = createCssVariablesTheme({ name: "kinds" });
const shiki = createHighlighterCoreSync({
  themes: [theme],
  langs: [js, python, shell],
  engine: createJavaScriptRegexEngine(),
});

export const highlight: Highlighter = (code, language) => {
  if (!language || !shiki.getLoadedLanguages().includes(language)) return undefined;
  const tokens = shiki.codeToTokensBase(code, { lang: language, theme: "kinds" }).flat();
  return tokens.flatMap(({ color, offset, content }) => {
    const kind = /--shiki-token-([a-z]+)/.exec(color ?? "")?.[1] as Token["kind"] | undefined;
    return kind ? [{ start: offset, end: offset + content.length, kind }] : [];
  });
};
