import { type Call, isTimeout, startCall } from "../core/call.ts";
import { systemClock } from "../core/clock.ts";
import { usageError } from "../core/errors.ts";
import { noticeLines } from "../report/text/screen/notices.ts";
import type { View } from "../screen/refs.ts";
import { Connections } from "../session/connect/connections.ts";
import type { Surface } from "../session/device.ts";
import { Focus } from "../session/focus.ts";
import { readScreenFile } from "../session/saved.ts";
import type { Invocation } from "./command.ts";

/** No client is waiting on a command, so a slow device gets longer than a tool call does. */
const COMMAND_MINUTES = 5;

export async function onSource<T>(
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

export function refuseExtra({ operands }: Invocation): void {
  if (operands.length > 1) throw usageError("This command takes one SOURCE");
}

export function warn({ screen }: View): void {
  for (const line of noticeLines(screen)) console.error(line);
}
