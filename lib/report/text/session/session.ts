import { systemClock } from "../../../core/clock.ts";
import { firstOf, oneLine, quoteShort } from "../../../core/text.ts";
import { summaryOf } from "../../../session/connect/discovery.ts";
import type { Focus } from "../../../session/focus.ts";
import type { Origin, SessionSummary } from "../../../session/problems.ts";
import type { Access, Session, Timeouts } from "../../../session/session.ts";

export const DISCOVERY_FLAG = "--allow-insecure='*:session_discovery'";
const MAX_LISTED = 30;
/** A newCommandTimeout above this is longer than a usual pause, so it needs no warning. */
const SHORT_IDLE_MS = 300_000;

const ACCESS: Record<Access, string> = {
  owned: "owned: we created it, and delete it on close_session or exit",
  borrowed: "borrowed: we never delete or reconfigure it",
  reading: "borrowed, for reading only until connect_to_session",
};

export function deviceText({ platform, device, app }: SessionSummary): string {
  return [platform, device, app].filter(Boolean).join(", ") || "unknown platform";
}

export function sessionText(session: SessionSummary): string {
  return `${oneLine(session.id, 100)} (${deviceText(session)})`;
}

export function listingLines(sessions: SessionSummary[]): string[] {
  const age = (created?: number) =>
    created === undefined
      ? ""
      : `, started ${Math.max(0, Math.round((systemClock.date() - created) / 60_000))} min ago`;
  return firstOf(
    sessions.map((each) => `${oneLine(each.id, 100)}: ${deviceText(each)}${age(each.created)}`),
    MAX_LISTED,
  );
}

export function originLine(origin: Origin): string {
  if (origin.kind === "sample") return "Built-in sample screen, not live.";
  if (origin.kind === "file") return `Saved screen ${quoteShort(origin.name)}, not live.`;
  const [time] = new Date(origin.at).toTimeString().split(" ");
  return `Recorded screen (${time}, session ${oneLine(origin.sessionId, 8)}), not live.`;
}

export function sessionLines(session: Session, { implicit, command }: Timeouts): string[] {
  const seconds = (ms?: number) => ms === undefined ? "unknown" : `${ms / 1000} s`;
  const isDesktop = session.platform?.isWholeDesktop?.(session.capabilities);
  return [
    `Session ${sessionText(summaryOf(session))} at ${session.server.address}`,
    `Ownership: ${ACCESS[session.access]}`,
    `Timeouts: implicit wait ${seconds(implicit)}; newCommandTimeout ${command === 0 ? "off" : seconds(command)}`,
    ...isDesktop ? ["Warning: app is Root, the whole desktop, so reads and XPath can take minutes."] : [],
  ];
}

export function keepAliveLines({ command }: Timeouts, minutes?: number): string[] {
  if (minutes !== undefined) return [minutes > 0 ? `Keep-alive: on for ${minutes} min.` : "Keep-alive: off."];
  if (!command || command > SHORT_IDLE_MS) return [];
  return [`A paused test loses this session after ${command / 1000} s idle; keep_alive_minutes prevents that.`];
}

export function setupLines({ setup: { settings }, platform, ourContext }: Session, context?: string): string[] {
  const shaping = (platform?.quirks.treeSettings ?? []).filter((name) => name in settings)
    .map((name) => `${name}=${oneLine(JSON.stringify(settings[name]), 100)}`);
  return [
    ...context ? [`Context: ${oneLine(context)}${ourContext ? `; we use ${oneLine(ourContext)}` : ""}`] : [],
    `Settings that shape the tree: ${shaping.join(", ") || "none reported"}`,
  ];
}

export function otherOwnedLines({ connections, session }: Focus): string[] {
  return connections.owned.all.filter((other) => other !== session)
    .map((other) => `Also ours, and still running: ${sessionText(summaryOf(other))}`);
}
