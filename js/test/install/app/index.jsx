import "claimdown/style.css";
import { Answer } from "claimdown/react";
import { createRoot } from "react-dom/client";
import answer from "./answer.json";

createRoot(document.querySelector("main")).render(<Answer {...answer} />);
