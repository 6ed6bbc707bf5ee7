import { renderHtml } from "claimdown";
import { renderHtml as withMath } from "claimdown/server";
import answer from "./answer.json";

export default {
  test() {
    for (const render of [renderHtml, withMath]) console.log(render(answer.text, answer).html);
  },
};
