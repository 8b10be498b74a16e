import { z } from "zod";
import type { Call } from "../../core/call.ts";
import { UserError } from "../../core/errors.ts";
import { oneLine } from "../../core/text.ts";
import { demoScreen } from "../../session/demo.ts";
import { openSavedScreen } from "../../session/saved.ts";
import type { Session, Timeouts } from "../../session/session.ts";
import type { FrozenScreen } from "../../session/surface.ts";
import { StillStarting, type Workspace } from "../../session/focus.ts";
import { defineTool, flag, type Reply, type Tool } from "../tool.ts";

const TENURES = {
  owned: "owned: we created it, and delete it on close_session or exit",
  borrowed: "borrowed: we never delete or reconfigure it",
  glimpsed: "borrowed, for reading only until connect_to_session",
};

function sessionLines(session: Session, { implicit, command }: Timeouts): string[] {
  const seconds = (ms?: number) => ms === undefined ? "unknown" : `${ms / 1000} s`;
  const isDesktop = session.platform?.isWholeDesktop?.(session.capabilities);
  return [
    `Session ${session.describe()} at ${session.server.address}`,
    `Ownership: ${TENURES[session.tenure]}`,
    `Timeouts: implicit wait ${seconds(implicit)}; newCommandTimeout ${command === 0 ? "off" : seconds(command)}`,
    ...isDesktop ? ["Warning: app is Root, the whole desktop, so reads and XPath can take minutes."] : [],
  ];
}

function otherOwnedLines({ owned, session }: Workspace): string[] {
  return owned.all.filter((other) => other !== session).map((other) =>
    `Also ours, and still running: ${other.describe()}`
  );
}

function showFrozen(workspace: Workspace, frozen: FrozenScreen): Reply {
  workspace.detach();
  workspace.show(frozen);
  return {
    lines: [`${frozen.label} Platform: ${frozen.screen.platform.name}.`, ...otherOwnedLines(workspace)],
    next: "call get_page_source",
  };
}

async function attached(workspace: Workspace, session: Session, call: Call, minutes?: number): Promise<Reply> {
  const timeouts = await session.timeouts(call);
  const lines = ["Connected.", ...sessionLines(session, timeouts)];
  if (minutes !== undefined) {
    session.keepAlive(call.clock, minutes, timeouts.command);
    lines.push(minutes > 0 ? `Keep-alive: on for ${minutes} min.` : "Keep-alive: off.");
  } else if (timeouts.command && timeouts.command <= 300_000) {
    lines.push(
      `A paused test loses this session after ${timeouts.command / 1000} s idle; keep_alive_minutes prevents that.`,
    );
  }
  return { lines: [...lines, ...otherOwnedLines(workspace)], next: "call get_page_source" };
}

export const connectToSession: Tool = defineTool({
  name: "connect_to_session",
  description: "Attach to the running Appium session, or open a saved screen. Needed before acting.",
  effect: "attaches",
  input: {
    session_id: z.string().max(500).optional(),
    url: z.string().max(2000).optional(),
    create: flag.describe("start a new session from the capabilities file"),
    force: flag.describe("create though sessions cannot be listed; ask the user first"),
    platform: z.string().optional().describe("entry of the capabilities file"),
    saved: z.string().max(1000).optional().describe("file under --screens"),
    keep_alive_minutes: z.number().min(0).max(240).optional(),
  },
  async run({ session_id, url, create, force, platform, saved, keep_alive_minutes }, { workspace, call }) {
    if ([session_id, create, saved].filter(Boolean).length > 1) {
      throw new UserError("session_id, create and saved exclude one another", "pass only one of them");
    }
    if (saved) return showFrozen(workspace, await openSavedScreen(workspace.config.screens, saved));
    if (workspace.config.demo && !session_id && !url && !create) return showFrozen(workspace, demoScreen());
    const server = workspace.serverAt(url);
    try {
      const session = session_id
        ? await workspace.attachById(server, session_id.trim(), call)
        : workspace.owned.starting
        ? await workspace.resumeStart(call)
        : create
        ? await workspace.create(server, call, platform, force)
        : await workspace.discover(server, call);
      return await attached(workspace, session, call, keep_alive_minutes);
    } catch (error) {
      if (error instanceof StillStarting) return { lines: [`${error.message}.`], next: error.next };
      throw error;
    }
  },
});

export const getSessionInfo: Tool = defineTool({
  name: "get_session_info",
  description: "Platform, device, app, ownership, context, timeouts and settings.",
  effect: "reads",
  input: {},
  run: (_, { workspace, call }) =>
    workspace.reading(call, async ({ device }) => {
      const next = "call get_page_source";
      if (!device) {
        return { lines: [`Platform: ${workspace.frozen!.screen.platform.name}`, ...otherOwnedLines(workspace)], next };
      }
      const { session } = device;
      const lines = sessionLines(session, await session.timeouts(call));
      await session.refreshSettings(call);
      const context = await device.currentContext();
      if (context) {
        lines.push(
          `Context: ${oneLine(context)}${session.ourContext ? `; we use ${oneLine(session.ourContext)}` : ""}`,
        );
      }
      const { settings } = session.setup;
      const shaping = (session.platform?.quirks.treeSettings ?? []).filter((name) => name in settings)
        .map((name) => `${name}=${oneLine(JSON.stringify(settings[name]), 100)}`);
      lines.push(`Settings that shape the tree: ${shaping.join(", ") || "none reported"}`);
      return { lines: [...lines, ...otherOwnedLines(workspace)], next };
    }, false),
});

export const closeSession: Tool = defineTool({
  name: "close_session",
  description: "Delete a session we created; only detach from a borrowed one.",
  effect: "attaches",
  input: {},
  async run(_, { workspace, call }) {
    const { frozen, owned } = workspace;
    const session = frozen
      ? undefined
      : workspace.session ?? (owned.starting ? await workspace.resumeStart(call) : owned.all.at(-1));
    const isOurs = session?.tenure === "owned";
    if (isOurs) await owned.delete(session, call.signal);
    workspace.detach();
    const done = isOurs
      ? `Deleted our session ${session.describe()}.`
      : session
      ? `Detached from borrowed session ${session.describe()}, which is left running.`
      : frozen
      ? "Closed the frozen screen."
      : "No session was attached.";
    const next = owned.all.length > 0
      ? "call close_session again to delete another of ours"
      : "call connect_to_session to attach again";
    return { lines: [done, ...otherOwnedLines(workspace)], next };
  },
});
