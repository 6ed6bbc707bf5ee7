import "claimdown/style.css";
import { createView } from "claimdown/dom";
import { AnswerTree } from "claimdown/tree";
import { createRoot } from "react-dom/client";
import tree from "./tree.json";

createRoot(document.querySelector("main")).render(<AnswerTree tree={tree} />);
createView(document.body.appendChild(document.createElement("div"))).show(tree);
