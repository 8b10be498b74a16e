import { type Call, isTimeout, startCall } from "../core/call.ts";
import { systemClock } from "../core/clock.ts";
import { usageError } from "../core/errors.ts";
import { noticeLines } from "../report/text/screen/notices.ts";
import type { View } from "../screen/refs.ts";
import { Connections } from "../session/connect/connections.ts";
import type { Surface } from "../session/device.ts";
import { Focus } from "../session/focus.ts";
import { readScreenFile } from "../session/saved.ts";
import { type Invocation, log } from "./command.ts";

/** A command has no MCP client that could time out, so it waits longer for a slow device than a tool call does. */
const COMMAND_MINUTES = 5;

/** Reads the screen that the first operand names, a file or "live", and passes the screen to `work`. */
export async function withSource<T>(
  { operands: [source], config, stop }: Invocation,
  work: (view: View, surface: Surface, call: Call) => Promise<T>,
): Promise<T> {
  if (source === undefined) throw usageError('A SOURCE is needed: a saved page source, or "live"');
  using call = startCall(systemClock, COMMAND_MINUTES * 60_000, stop);
  const focus = new Focus(new Connections(config, systemClock));
  const run = async (surface: Surface) => await work(await surface.read(), surface, call);
  try {
    if (source === "live") return await focus.reading(call, run);
    return await run(focus.show({ origin: { kind: "file", name: source }, screen: await readScreenFile(source) }));
  } catch (error) {
    if (!isTimeout(error)) throw error;
    throw usageError(
      `The command took longer than ${COMMAND_MINUTES} minutes`,
      "give it fewer locators, or a smaller screen",
    );
  }
}

export function refuseExtraOperands({ operands }: Invocation): void {
  if (operands.length > 1) throw usageError("This command takes one SOURCE");
}

/** Prints the notices about a screen, such as a source that is cut short, to standard error. */
export function printNotices({ screen }: View): void {
  for (const line of noticeLines(screen)) log(line);
}
