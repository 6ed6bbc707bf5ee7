import { parse } from "claimdown";
import { Answer } from "claimdown/react";
import { AnswerTree } from "claimdown/tree";
import answer from "../answer.json";
import { Chat } from "./chat.jsx";

export default function Page() {
  return (
    <>
      <AnswerTree tree={parse(answer.text, answer).tree} />
      <Answer {...answer} />
      <Chat />
    </>
  );
}
