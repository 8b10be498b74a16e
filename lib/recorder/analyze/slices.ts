// Cuts, joins and measures slices, which are stretches of one session's commands.
import { firstWhere } from "../../core/collections.ts";
import { closesApp, usesScreen } from "../trace/commands.ts";
import { type Command, endOf } from "../trace/model.ts";
import { findKey, findOf } from "../trace/subject.ts";
import type { Slice } from "./attempt.ts";

/** A period of time, in epoch milliseconds. */
export interface Span {
  from: number;
  to: number;
}

export function spanOf({ commands }: Slice): Span {
  return { from: commands[0].at, to: endOf(commands.at(-1)!) };
}

/** From the first use of the screen to the last. A hook may start and end the session outside the test's own time. */
export function activeSpanOf({ commands }: Slice): Span {
  const first = commands.find(usesScreen) ?? commands[0];
  return { from: first.at, to: endOf(commands.findLast(usesScreen) ?? first) };
}

export const lengthOf = ({ from, to }: Span): number => to - from;
export const isWithin = (inner: Span, outer: Span): boolean => inner.from >= outer.from && inner.to <= outer.to;
export const widen = ({ from, to }: Span, ms: number): Span => ({ from: from - ms, to: to + ms });

/** Negative for spans that are apart. */
export function measureOverlap(a: Span, b: Span): number {
  return Math.min(a.to, b.to) - Math.max(a.from, b.from);
}

/** True when each span has ended before the next one starts. */
export function isSequence(spans: Span[]): boolean {
  return spans.every(({ from }, i) => i === 0 || from >= spans[i - 1].to);
}

/** Returns a function that lists the items whose spans touch a given span, in the order of their starts. */
export function indexBySpan<Item>(items: Item[], measure: (item: Item) => Span): (span: Span) => Item[] {
  const entries = items.map((item) => ({ item, ...measure(item), latestEnd: 0 })).sort((a, b) => a.from - b.from);
  for (const [i, entry] of entries.entries()) entry.latestEnd = Math.max(entry.to, entries[i - 1]?.latestEnd ?? 0);
  return ({ from, to }) =>
    entries.slice(firstWhere(entries, (each) => each.latestEnd >= from), firstWhere(entries, (each) => each.from > to))
      .filter((each) => each.to >= from).map(({ item }) => item);
}

export function runIdOf({ session: { id } }: Slice): string {
  return id.slice(0, id.lastIndexOf("/"));
}

/** The index that the command has in the slice. */
export function indexIn({ commands }: Slice, { id }: Command): number {
  return firstWhere(commands, (each) => each.id >= id);
}

/** Cuts after each command for which `endsTest` is true, if the screen is used both before and after that command. */
export function cutSlice({ session, commands }: Slice, endsTest: (command: Command) => boolean): Slice[] {
  const starts = [0];
  let hasUsedScreen = false;
  let nextStart: number | undefined;
  for (let i = 0; i < commands.length; i++) {
    if (usesScreen(commands[i])) {
      if (nextStart !== undefined) starts.push(nextStart);
      nextStart = undefined;
      hasUsedScreen = true;
    }
    if (hasUsedScreen && endsTest(commands[i])) nextStart = i + 1;
  }
  return starts.map((start, i) => ({ session, commands: commands.slice(start, starts[i + 1]) }));
}

/** Cuts a slice where the app was closed, since a suite that shares a session closes the app between its tests. */
export function cutAtTeardowns(slice: Slice): Slice[] {
  return cutSlice(slice, closesApp);
}

/** Returns the stretches of `slices` that are outside `taken`. Each slice in `taken` must be part of one of `slices`. */
export function subtractSlices(slices: Slice[], taken: Slice[]): Slice[] {
  const bySession = Map.groupBy(taken, ({ session }) => session);
  for (const own of bySession.values()) own.sort((a, b) => a.commands[0].id - b.commands[0].id);
  return slices.flatMap((slice) => {
    const { session, commands } = slice;
    const own = bySession.get(session) ?? [];
    const inside = own.slice(
      firstWhere(own, (each) => each.commands[0].id >= commands[0].id),
      firstWhere(own, (each) => each.commands[0].id > commands.at(-1)!.id),
    );
    if (inside.length === 0) return [slice];
    const starts = [0, ...inside.map((each) => indexIn(slice, each.commands.at(-1)!) + 1)];
    return starts.map((start, i) => commands.slice(start, inside[i] && indexIn(slice, inside[i].commands[0])))
      .filter(({ length }) => length > 0).map((left) => ({ session, commands: left }));
  });
}

/** Joins the slices of each session into one. */
export function joinSlices(slices: Slice[]): Slice[] {
  if (slices.length < 2) return slices;
  return [...Map.groupBy(slices, ({ session }) => session)].map(([session, own]) => ({
    session,
    commands: own.flatMap(({ commands }) => commands).sort((a, b) => a.id - b.id),
  }));
}

function listLocators({ commands }: Slice): Set<string> {
  return new Set(commands.flatMap((command) => command.kind === "find" && findOf(command) || []).map(findKey));
}

/** True when `later` looks for every element that `earlier` looked for, as the retry of a test does. */
export function repeatsFinds(later: Slice, earlier: Slice): boolean {
  return listLocators(earlier).isSubsetOf(listLocators(later));
}
