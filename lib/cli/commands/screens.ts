import { type Call, startCall } from "../../core/call.ts";
import { systemClock } from "../../core/clock.ts";
import { decodeText } from "../../core/decode.ts";
import type { UiElement } from "../../core/element.ts";
import { UserError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { indent } from "../../core/text.ts";
import { checkAll } from "../../locator/check.ts";
import { suggest } from "../../locator/suggest/suggest.ts";
import { findingJson, findingLines, tallyLine } from "../../report/text/finding.ts";
import { suggestionLines, suggestionsJson, testIdLines } from "../../report/text/suggestion.ts";
import { legendOf, lineInRow, noticeLines, renderTree } from "../../report/text/tree.ts";
import { visibleOutline } from "../../screen/outline.ts";
import type { View } from "../../screen/refs.ts";
import { askDriver } from "../../session/ask_driver.ts";
import { readFile } from "../../session/files.ts";
import { Workspace } from "../../session/focus.ts";
import { readScreenFile } from "../../session/saved.ts";
import type { Surface } from "../../session/surface.ts";
import { type Command, type Invocation, print } from "../command.ts";
import { usageError } from "../options.ts";

/** No client is waiting on a command, so a slow device gets longer than a tool call does. */
const COMMAND_MS = 300_000;

async function onSource<T>(
  { operands: [source], config, stop }: Invocation,
  work: (view: View, surface: Surface, call: Call) => Promise<T>,
): Promise<T> {
  if (source === undefined) throw usageError('A SOURCE is needed: a saved page source, or "live"');
  using call = startCall(systemClock, COMMAND_MS, stop);
  const workspace = new Workspace(config);
  const run = async (surface: Surface) => await work(await surface.read(), surface, call);
  if (source === "live") return await workspace.reading(call, run);
  return await run(
    workspace.show({
      label: source,
      screen: await readScreenFile(source),
      screenshot: () => Promise.resolve(undefined),
    }),
  );
}

function refuseExtra({ operands }: Invocation): void {
  if (operands.length > 1) throw usageError("This command takes one SOURCE");
}

function warn({ screen }: View): void {
  for (const line of noticeLines(screen)) console.error(line);
}

export const tree: Command = (invocation) => {
  refuseExtra(invocation);
  return onSource(invocation, async (view) => {
    const { head, lines, outline } = renderTree(view);
    const text = [...noticeLines(view.screen), ...head, ...lines].join("\n");
    const legend = legendOf(view.screen);
    const elements = outline.entries.map(({ element }) => ({ ref: view.refOf(element), node: element.node }));
    await print(invocation.flags.json ? JSON.stringify({ text, legend, elements }) : `${legend}\n${text}`);
    return 0;
  });
};

export const locators: Command = (invocation) => {
  refuseExtra(invocation);
  return onSource(invocation, async (view) => {
    const { flags, config: { syntax } } = invocation;
    const elements = visibleOutline(view.screen).entries.map(({ element }) => element);
    const toJson = (element: UiElement) => ({
      ref: view.refOf(element),
      node: element.node,
      locators: suggestionsJson(view, element, syntax),
    });
    const toLines = (element: UiElement) => [
      lineInRow(view, element),
      ...suggest(element, view.screen).flatMap((suggestion) => suggestionLines(suggestion, syntax, true)).map(indent),
    ];
    warn(view);
    await print(
      flags.json
        ? JSON.stringify(elements.map(toJson))
        : [...elements.flatMap(toLines), ...testIdLines(view)].join("\n"),
    );
    return 0;
  });
};

/** One locator a line; blank lines and `# comments` are skipped; a lone `#word` may be meant as CSS, so it is checked. */
async function readLocatorList(path: string): Promise<string[]> {
  const { text, clean } = decodeText(await readFile(path, "locator list", LIMITS.sourceBytes));
  const lines = text.split("\n").map((line) => line.trim()).map((line) => /^#($|#|.*\s)/.test(line) ? "" : line);
  const unreadable = clean ? -1 : lines.findIndex((line) => line.includes("\ufffd"));
  if (unreadable >= 0) {
    throw new UserError(
      `Line ${unreadable + 1} of ${path} is in an encoding other than UTF-8 or UTF-16`,
      "save the file as UTF-8",
    );
  }
  if (lines.some(Boolean)) return lines.filter(Boolean);
  throw new UserError(`The locator list ${path} holds no locator`, "write one a line, as strategy=value");
}

export const check: Command = async (invocation) => {
  const { operands, flags, config: { syntax } } = invocation;
  const inputs = [...operands.slice(1), ...flags.from ? await readLocatorList(flags.from) : []];
  if (inputs.length === 0) {
    throw usageError("check needs a SOURCE and at least one locator, on the command line or in --from FILE");
  }
  const baseline = flags.baseline ? await readScreenFile(flags.baseline) : undefined;
  return await onSource(invocation, async (view, { device }, call) => {
    const findings = await checkAll(inputs, view, baseline, call);
    if (device) await askDriver(device, findings, view.screen);
    const rows = () => findings.map((finding) => findingJson(finding, view, syntax));
    const lines = () => [...findings.flatMap((finding) => findingLines(finding, view, syntax)), tallyLine(findings)];
    warn(view);
    await print(flags.json ? JSON.stringify(rows()) : lines().join("\n"));
    return findings.every(({ verdict }) => verdict === "unique") ? 0 : 1;
  });
};
