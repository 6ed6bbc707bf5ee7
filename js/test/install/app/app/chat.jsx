"use client";

import { Answer } from "claimdown/react";
import { useEffect, useState } from "react";
import answer from "../answer.json";

export function Chat() {
  const [isDone, setIsDone] = useState(false);
  useEffect(() => setIsDone(true), []);
  return <Answer sources={answer.sources} text={isDone ? answer.text : "Tides"} streaming={!isDone} />;
}
