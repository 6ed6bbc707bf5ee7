import { gate, requestFor, waiting } from "../../../lib/harbour";

/** A real application checks here that the user may review this call. */
export async function POST(request: Request): Promise<Response> {
  const { approval, approves }: { approval: string; approves: boolean } = await request.json();
  const held = waiting.get(approval);
  if (!held) return Response.json("This request is no longer open.");
  waiting.delete(approval);

  const call = requestFor(held.tool, held.input);
  const review = { reviewer: call.requester, now: call.now };
  console.log(JSON.stringify((approves ? gate.approve : gate.deny)(held.run, approval, review)));
  if (!approves) return Response.json("Nothing was booked.");

  const decision = gate.redeem(held.run, approval, call);
  console.log(JSON.stringify(decision.audit));
  if (decision.decision !== "allow") return Response.json("Nothing was booked.");
  // The booking would be made here, from decision.arguments alone.
  console.log(
    JSON.stringify(gate.report(held.run, { call: decision.call, execution: "done", now: call.now })),
  );
  return Response.json(`Approved: ${decision.arguments?.nights} nights. This example books nothing.`);
}
