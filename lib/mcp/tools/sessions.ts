import { z } from "zod";
import type { Call } from "../../core/call.ts";
import { problemOf, usageError } from "../../core/errors.ts";
import { wordProblem } from "../../report/text/problems/mod.ts";
import {
  keepAliveLines,
  originLine,
  otherOwnedLines,
  sessionLines,
  sessionText,
  setupLines,
} from "../../report/text/session/session.ts";
import type { Reply } from "../../report/text/wording.ts";
import { summaryOf } from "../../session/connect/discovery.ts";
import { demoScreen } from "../../session/demo.ts";
import type { Focus } from "../../session/focus.ts";
import { SessionError } from "../../session/problems.ts";
import { openSavedScreen, type SavedScreen } from "../../session/saved.ts";
import type { Session } from "../../session/session.ts";
import { defineTool, flag, type Tool } from "../tool.ts";

const NEXT = "call get_page_source";

function openSaved(focus: Focus, saved: SavedScreen): Reply {
  focus.detach();
  focus.show(saved);
  return {
    lines: [`${originLine(saved.origin)} Platform: ${saved.screen.platform.name}.`, ...otherOwnedLines(focus)],
    next: NEXT,
  };
}

function describeClosed(session: Session | undefined, saved: SavedScreen | undefined): string {
  if (!session) return saved ? "Closed the saved screen." : "No session was attached.";
  const name = sessionText(summaryOf(session));
  if (session.access === "owned") return `Deleted our session ${name}.`;
  return `Detached from borrowed session ${name}, which is left running.`;
}

async function attach(focus: Focus, session: Session, call: Call, minutes?: number): Promise<Reply> {
  await focus.attach(session, call);
  const timeouts = await session.timeouts(call);
  if (minutes !== undefined) session.keepAlive(call.clock, minutes, timeouts.command);
  const lines = ["Connected.", ...sessionLines(session, timeouts), ...keepAliveLines(timeouts, minutes)];
  return { lines: [...lines, ...otherOwnedLines(focus)], next: NEXT };
}

export const connectToSession: Tool = defineTool({
  name: "connect_to_session",
  description: "Attach to the running session, or open a saved screen. Needed before acting.",
  effect: "attaches",
  input: {
    session_id: z.string().max(500).optional(),
    url: z.string().max(2000).optional(),
    create: flag.describe("start a new session"),
    force: flag.describe("create without a listing; ask the user first"),
    platform: z.string().optional().describe("capabilities entry"),
    saved: z.string().max(1000).optional().describe("file under --screens"),
    keep_alive_minutes: z.number().min(0).max(240).optional(),
  },
  async run({ session_id, url, create, force, platform, saved, keep_alive_minutes }, { config, focus, call }) {
    if ([session_id, create, saved].filter(Boolean).length > 1) {
      throw usageError("session_id, create and saved exclude one another", "pass only one of them");
    }
    if (saved) return openSaved(focus, await openSavedScreen(config, saved));
    if (config.demo && !session_id && !url && !create) return openSaved(focus, demoScreen());
    const { connections } = focus;
    const server = connections.serverAt(url);
    try {
      const session = session_id
        ? await connections.byId(server, session_id.trim(), call, focus.session)
        : await connections.started(call) ??
          await (create
            ? connections.create(server, call, platform, force)
            : connections.discover(server, call, "borrowed", focus.session));
      return await attach(focus, session, call, keep_alive_minutes);
    } catch (error) {
      const starting = problemOf(error, SessionError, "still_starting");
      if (!starting) throw error;
      const [message, next] = wordProblem(starting);
      return { lines: [`${message}.`], next };
    }
  },
});

export const getSessionInfo: Tool = defineTool({
  name: "get_session_info",
  description: "Device, app, ownership, context, timeouts, settings.",
  effect: "reads",
  input: {},
  run: (_, { focus, call }) =>
    focus.reading(call, async ({ device }) => {
      if (!device) {
        return { lines: [`Platform: ${focus.saved!.screen.platform.name}`, ...otherOwnedLines(focus)], next: NEXT };
      }
      const { session } = device;
      const lines = sessionLines(session, await session.timeouts(call));
      await session.refreshSettings(call);
      return {
        lines: [...lines, ...setupLines(session, await device.currentContext()), ...otherOwnedLines(focus)],
        next: NEXT,
      };
    }, false),
});

export const closeSession: Tool = defineTool({
  name: "close_session",
  description: "Delete our session; only detach from a test's.",
  effect: "attaches",
  input: {},
  async run(_, { focus, call }) {
    const { saved, connections, connections: { owned } } = focus;
    const session = saved ? undefined : focus.session ?? await connections.started(call) ?? owned.all.at(-1);
    if (session?.access === "owned") await owned.delete(session, call.signal);
    focus.detach();
    const done = describeClosed(session, saved);
    const next = owned.all.length > 0
      ? "call close_session again to delete another of ours"
      : "call connect_to_session to attach again";
    return { lines: [done, ...otherOwnedLines(focus)], next };
  },
});
