// Writes docs/tools.md from the tool definitions and the caps. Run `deno task docs` after changing either.
import { join } from "node:path";
import type { Effect } from "../lib/actions/results.ts";
import { CAPS, LIMITS } from "../lib/core/limits.ts";
import { WIRE_NAMES } from "../lib/core/locator.ts";
import { describeTool, type Property } from "../lib/mcp/schema.ts";
import type { Tool } from "../lib/mcp/tool.ts";
import { auditTests } from "../lib/mcp/tools/audit.ts";
import { executeTool } from "../lib/mcp/tools/execute.ts";
import { getTestFailures } from "../lib/mcp/tools/failures.ts";
import { TOOLS } from "../lib/mcp/tools/mod.ts";
import { saveScreenTool } from "../lib/mcp/tools/save.ts";
import { ROOT } from "./release.ts";

export const TOOL_PAGE: string = join(ROOT, "docs", "tools.md");

const KINDS: Record<Tool["effect"], string> = {
  reads: "Only reads.",
  attaches: "Changes which session is held.",
  writes: "Writes to the record folder; listed only with `--record`.",
  acts: "Acts on the app; not listed with `--read-only`.",
};

const EFFECTS: Record<Effect["kind"], string> = {
  changed: "The screen changed and then held still. The reply lists the differences, with refs.",
  unchanged: "Nothing changed for about 2 s, or the driver declined the action. A clock is not a change.",
  unsettled: "The screen was still changing, or showed a progress indicator. Follow with `wait_for`.",
  unknown: "The action may have reached the app, but its result could not be read. Look before repeating it.",
};

const TARGET = "a [target](#targets)";

/**
 * What each argument means. The schemas themselves say little, since their words cost tokens on every turn. `*` has the
 * arguments that mean the same in all tools.
 */
const MEANINGS: Record<string, Record<string, string>> = {
  "*": {
    target: `The element, as ${TARGET}`,
    page: "Which page of a long reply, from 1",
    syntax: "Also print [this client's code](locators.md#client-code); default `--syntax`",
  },
  connect_to_session: {
    session_id: "Attach to this session, with no need for a listing. Excludes `create` and `saved`",
    url: "The server: a loopback address, or the configured one, which is the default",
    create: "Start a new session from the [capabilities](configuration.md#capabilities)",
    force: "Create though the server will not list its sessions. That may end a running test, so ask the user first",
    platform: "With `create`, which entry of the capabilities file",
    saved: "Open this [saved screen](configuration.md#saved-screens), from under `--screens` or `--record`",
    keep_alive_minutes: "Keep a paused test's session from timing out for this long, at most 240; 0 stops it",
  },
  get_page_source: {
    format: "The tree (default), or the driver's source with passwords masked",
    target: `Show only this element and its contents; ${TARGET}`,
    include_hidden: "List hidden and off-screen elements too",
  },
  find_elements: { target: `What to look for, as ${TARGET}` },
  suggest_locators: {
    target: `The element, as ${TARGET}; default the whole screen`,
    with: "A saved screen of the other platform, for one page object that serves Android and iOS",
  },
  check_locators: {
    locators: "Each as a target, or [as it stands in code or a log](locators.md#checking)",
    baseline: "A saved screen on which they worked, from under `--screens` or `--record`",
  },
  screenshot: { target: `Crop to this element; ${TARGET}`, annotate: "Draw a box and a ref on each control" },
  tap_element: {
    gesture: "A single tap (default), a double tap or a long press",
    at: "A point in the element, as fractions of its width and height: `0.9,0.5` is near its right edge",
    force: "Tap even if it is hidden, off the screen or covered",
  },
  type_text: {
    target: `The field, slider or picker, as ${TARGET}; default the field that has the focus`,
    text: "What to type, or the [value](screens.md#gestures-and-values) to set",
    append: "Keep what the field holds; by default it is replaced",
    submit: "Then press Enter",
  },
  gesture: {
    kind: "Which gesture; [not every platform has each](screens.md#gestures-and-values)",
    target: `What to act on, as ${TARGET}; default the screen. A drag needs one`,
    direction: "The way the finger moves. A swipe needs it, and a drag needs either this or `to`",
    to: `Where a drag ends, as ${TARGET}`,
  },
  scroll: {
    direction: "Where the content to reveal is; default `down`, or towards `until` if the source has it",
    target: `The list to scroll, as ${TARGET}`,
    until: `Keep scrolling until this shows; ${TARGET}`,
  },
  wait_for: {
    state: "The state to wait for; default `present`",
    text: "Also wait until the element shows this, as whole words",
    timeout_seconds: "How long to wait; default 10, at most 40",
  },
  control_device: {
    action: "What to do; [not every platform has each](screens.md#controlling-the-device)",
    value: "What the action takes: a key, an alert's button, a URL, an app id (default the session's), `portrait` or " +
      "`landscape`, seconds, the clipboard's text, `latitude,longitude`, a permission, a setting's `name=value`, " +
      "a context or a window",
  },
  execute: {
    script: "A driver's command, such as `mobile: installApp`, or JavaScript in a web context",
    args: "JSON: a list of arguments, or one value such as a `mobile:` command's object",
  },
  get_logs: { force: "Read a borrowed session's log, though the test will then not get those lines" },
  run_steps: {
    steps: "Up to 200 [lines](steps.md#running-steps), one step in each. All are read before any is sent",
  },
  get_steps: {
    syntax: "Give the steps as [this client's code](steps.md#getting-steps), or as `steps` lines for `run_steps`; " +
      "default `--syntax`, or else `steps`",
    from: "The number of the first step to give; default the first since the last reset",
    reset: "After this reply, later calls start at the next step. The earlier steps can still be had with `from`",
  },
  get_test_failures: {
    index: "Diagnose the record that had this number in the last listing; default list them",
    test: "Show every step of this test: its name, a part of its name, or a record's id",
    time: "Show the whole time profile; needs `--record` or `log`",
    log: "Only with `--tests`: read this Appium server log under that folder, in place of the recorded run",
  },
  save_screen: { name: "What to call it: up to 80 letters, digits, spaces, dots, dashes and underscores" },
  audit_tests: {
    path: "A file or folder inside the `--tests` folder; default all of it",
    update_text: "Also patch locators whose element now says something else. Such a change may be a bug in the app",
  },
};

function meaningOf(tool: string, argument: string): string {
  const meaning = MEANINGS[tool]?.[argument] ?? MEANINGS["*"][argument];
  if (!meaning) throw new Error(`${tool}'s argument ${argument} has no meaning: add one in .scripts/tool_docs.ts`);
  return meaning;
}

const code = (text: string) => `\`${text}\``;
const count = (value: number) => value.toLocaleString("en-US");

function table(head: string[], ...rows: string[][]): string {
  const line = (row: string[]) => `| ${row.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [head, head.map(() => "---"), ...rows].map(line).join("\n");
}

function typeOf({ type, enum: values, items }: Property): string {
  return values?.map(code).join(", ") ?? (items ? `array of ${items.type}s` : type);
}

function section(tool: Tool, note: string = KINDS[tool.effect]): string[] {
  const { name, description, inputSchema: { properties, required = [] } } = describeTool(tool);
  const items = Object.entries(properties).map(([argument, property]) => {
    const type = (required.includes(argument) ? "required " : "") + typeOf(property);
    return `- ${code(argument)} (${type}): ${meaningOf(name, argument)}`;
  });
  return [`### ${name}`, description, note, ...items.length ? [items.join("\n")] : []];
}

export function toolPage(): string {
  const blocks = [
    "<!-- deno-fmt-ignore-file -->",
    "<!-- Generated by `deno task docs` from the tool definitions. Do not edit. -->",
    "# Tools",
    "The assistant calls these. [The manual](manual/explore-and-write.md) shows them in use, and has the [terms](manual/terms.md).",
    "A reply is text, ending in a next step; `screenshot` adds an image. A failure sets `isError`. A `null` argument counts as omitted.",
    "## Targets",
    "A target tells a tool which element is meant.",
    table(
      ["Form", "Example", "Means"],
      ["A ref", "`e12`", "That element of the tree. A ref follows its element across reads and is never reused."],
      ["`strategy=value`", "`id=com.example:id/pay`", "What the driver would find. WebDriver's own names work too."],
      ["`~name`", "`~search_field`", "An accessibility id."],
      ["A bare XPath", '`//*[@text="Pay"]`', "The same as `xpath=…`."],
      [
        "Anything else",
        "`Sign in`, `text=Sign in`",
        "Text: exact matches first; case, accents and spacing are tolerated.",
      ],
    ),
    `Strategies: ${Object.keys(WIRE_NAMES).map(code).join(", ")}.`,
    "An action refuses a target that matches several elements, and lists them.",
    "## Effect lines",
    "A driver reports success for a tap that did nothing, so an action compares the screen before and after.\n" +
    "It is sent once, and never repeated.",
    table(["Line", "Means"], ...Object.entries(EFFECTS).map(([kind, text]) => [code(`Effect: ${kind}`), text])),
    "## Caps",
    "A reply that is cut says so first. If the tool takes `page`, the later pages have the rest.",
    table(
      ["What", "At most"],
      ["Lines of the tree, a page", count(CAPS.treeLines)],
      ["Characters of a reply (`--max-chars` lowers it)", count(CAPS.replyChars)],
      ["Elements in detail, a page", count(CAPS.detailedElements)],
      ["Image", `${CAPS.imageEdge} px on the long edge, ${CAPS.imageBytes / 1000} KB`],
      ["Time of a call", `${CAPS.callMs / 1000} s`],
      ["Locators in a call", `${LIMITS.locatorsPerCall}, of ${count(LIMITS.locatorChars)} characters each`],
    ),
    "## Argument names of the Python package",
    "Prompts and scripts for the Python package mcp-appium 0.1.0 can keep its argument names, which the schemas do not list.",
    table(
      ["Name", "Means"],
      [
        "`locator`, `text_or_description`",
        "`target`. In `tap_element`, `type_text` and `get_element_info`, a bare `locator` is first tried as an accessibility id",
      ],
      ["`strategy`", "`auto`, `text_search` or a strategy's name"],
      ["`appium_url`", "`url`"],
      ["`create_if_needed`", "Attach if a session is running, and otherwise `create`"],
      ["`simplified`", "`format`"],
      ["`verify`", "Nothing, because every tap is verified"],
    ),
    "Unlike that package, mcp-appium creates no session unless asked, and refuses to choose among several sessions or matches. Its replies differ too.",
    "## Reference",
    ...TOOLS.flatMap((tool) => section(tool)),
    ...section(
      getTestFailures(undefined, "tests"),
      "Listed only with `--watch`, `--record` or `--tests`. With `index`, changes which screen is held.",
    ),
    ...section(saveScreenTool),
    ...section(auditTests(""), "Listed only with `--tests`; see [Audit a suite](manual/audit-a-suite.md)."),
    ...section(executeTool, "Listed only with `--allow-execute`, and never with `--read-only`."),
  ];
  return `${blocks.join("\n\n")}\n`;
}

if (import.meta.main) await Deno.writeTextFile(TOOL_PAGE, toolPage());
