// Served as it is, so that this example needs no JavaScript toolchain.
import { applyHtmlPatch } from "/claimdown.js";

const [form, answer] = [document.querySelector("form"), document.querySelector(".cd-answer")];
let events;

form.onsubmit = (event) => {
  event.preventDefault();
  events?.close();
  answer.replaceChildren();
  events = new EventSource(`/answer?${new URLSearchParams(new FormData(form))}`);
  events.onmessage = ({ data }) => applyHtmlPatch(answer, JSON.parse(data));
  events.addEventListener("done", () => events.close());
  events.onerror = () => {
    events.close();
    answer.replaceChildren("This answer could not be shown.");
  };
};
