// The replies of the acting tools.
import type { BackResult } from "../../../actions/back.ts";
import type { ClipboardText } from "../../../actions/clipboard.ts";
import type { ContextSwitchResult } from "../../../actions/context.ts";
import type { DeviceActionResult } from "../../../actions/device_actions.ts";
import type { ExecuteResult } from "../../../actions/execute.ts";
import type { GestureResult } from "../../../actions/gesture.ts";
import type { ActionResult, Effect, Observation, ScrollResult } from "../../../actions/results.ts";
import type { TapResult } from "../../../actions/tap.ts";
import type { ReadBack, TypeResult } from "../../../actions/type.ts";
import type { SetValueResult } from "../../../actions/value.ts";
import type { WaitResult } from "../../../actions/wait.ts";
import type { WindowSwitchResult } from "../../../actions/windows.ts";
import type { UiElement } from "../../../core/element.ts";
import type { Syntax } from "../../../core/locator.ts";
import { excerpt, firstOf, indent, oneLine, plural, quoteShort } from "../../../core/text.ts";
import type { View } from "../../../screen/refs.ts";
import { listRowOf } from "../../../screen/rows.ts";
import type { LocatedElement } from "../../../session/history/attempt.ts";
import { echo } from "../locators/finding.ts";
import { elementWithLocator, suggestionLines } from "../locators/suggestion.ts";
import { wordProblem } from "../problems/mod.ts";
import { diffLines } from "../screen/diff.ts";
import { elementLine, renderTree } from "../screen/tree.ts";
import { alertLine, hintLines } from "../session/hints.ts";
import { type Reply, word, type Wordings } from "../wording.ts";
import {
  attemptText,
  CLIPBOARD_ADVICE,
  CLIPBOARD_LIMIT,
  effectLine,
  endOfListLine,
  gestureText,
  locatedLine,
  permissionList,
  scrolledLine,
  waitedText,
  waitGoal,
  warningLines,
  windowText,
} from "./attempt.ts";

const MAX_FOUND = 3;
const CLIPBOARD_CHARS = 2000;
const RETURNED_CHARS = 8000;
const MAX_ROW_LINES = 12;
const MAX_CONTEXT_LINES = 15;

const OBSERVATIONS: Wordings<Observation, string> = {
  dialog_opened: ({ text }) => `A dialog opened: ${quoteShort(text, 300)}`,
  alert_closed: ({ text }) => `The alert closed: ${quoteShort(text, 200)}`,
  window_opened: ({ number }) => `A new tab or window opened, number ${number}; the session is still on this one.`,
  window_closed: ({ wasOurs }) =>
    `The window closed; ${
      wasOurs ? "later calls use the session's own" : "control_device switch_window goes to another"
    }.`,
  ticked: ({ ref, checked }) => `${ref} is now ${checked ? "checked" : "unchecked"}`,
  content_changed: ({ ref }) => `The content of ${ref} changed.`,
  restyled: ({ ref }) => `The class or style of ${ref} changed, which may be how it shows its state.`,
  list_still_open: "The list of options is still open; close it to go on.",
  unreadable: ({ cause }) =>
    `The action was sent, but the screen could not be read afterwards: ${wordProblem(cause)[0]}`,
  keyboard_hidden: "The driver reports that it hid the keyboard.",
  no_keyboard: "The screen shows no keyboard, so no key was pressed.",
  // The dialog may be about another app, such as the launcher.
  app_crashed: "An app crashed; the system's dialog names it.",
  app_frozen: "An app is not responding; the system's dialog names it.",
  app_stopped: "The app is no longer running: it crashed, or closed itself.",
  app_left: ({ front }) => `The app left the foreground; ${oneLine(front, 100)} is in front.`,
  page_opened: ({ title, url, isOtherSite }) =>
    `${isOtherSite ? "That left the site. " : ""}The page is now ${quoteShort(title)} at ${quoteShort(url, 200)}`,
  permission_granted: ({ names, missing }) =>
    `Read back as granted: ${permissionList(names)}${
      missing.length > 0 ? `. Not granted: ${permissionList(missing)}` : ""
    }`,
  permission_unread: "The driver cannot read this permission back, so it may not have been granted.",
  setting_unlisted:
    "Warning: the driver did not list a setting of this name, and it ignores one that it does not know.",
  setting_differs: ({ actual }) => `Warning: the driver now reports ${oneLine(actual, 200)}.`,
  revived: "The screen could not be read before, and now shows:",
  moved_unseen: "The content moved, but nothing new came into view.",
  changed_briefly: "The screen changed briefly, and is now as it was.",
  loading: "A progress indicator is showing.",
  still_changing: "The screen is still changing.",
  keeps_incomplete: "The page source keeps arriving incomplete.",
};

const NEXT_STEPS: Record<Effect["kind"], string> = {
  changed: "use the refs above, or get_page_source for the whole screen",
  unchanged: "do not just repeat it; check the target with get_element_info, or use wait_for if the app is slow",
  unsettled: "use wait_for on what you expect, or get_page_source",
  unknown: "call get_page_source before repeating the action",
};

const misread = ({ actual, expected }: { actual: string; expected: string }): string =>
  `Warning: the field reads ${quoteShort(actual, 200)}, not ${quoteShort(expected, 200)}.`;

const READ_BACKS: Wordings<ReadBack, string> = {
  unread: "The field could not be read back.",
  password_hidden: "The password field does not reveal its content, so it was not read back.",
  password_fits: "Read back: the masked content has the right length.",
  password_differs: "Warning: the masked content's length differs from the text's.",
  same: ({ actual }) => `Read back: ${quoteShort(actual, 200)}`,
  cut: (facts) => `${misread(facts)} The field probably has a maximum length.`,
  differs: (facts) => `${misread(facts)} ${hintLines(facts.hint)[0] ?? "The app may format or filter its input."}`,
};

/** The reply to an action: what was done, its effect, the lines in `more`, and why it may have done nothing. */
function actionReply(done: string[], { effect, alert, hint }: ActionResult, more: string[] = []): Reply {
  const { kind, observations, diff } = effect;
  const seen = [...observations.map((each) => word(OBSERVATIONS, each)), ...diff ? diffLines(diff) : []];
  const lines = [...done, effectLine(kind), ...seen, ...more, ...alert ? [alertLine(alert)] : hintLines(hint)];
  if (alert) return { lines, next: "answer the alert, which the page source does not show" };
  if (observations.some(({ code }) => code === "app_crashed" || code === "app_frozen" || code === "app_stopped")) {
    return { lines, next: "get_logs gives the reason, and control_device restart_app starts it again" };
  }
  const opened = observations.find((each) => each.code === "window_opened");
  if (opened) return { lines, next: `control_device switch_window with value "${opened.number}" goes there` };
  const hasDialog = observations.some(({ code }) => code === "dialog_opened");
  return {
    lines,
    next: hasDialog ? "answer the dialog with control_device accept_alert or dismiss_alert" : NEXT_STEPS[kind],
  };
}

function locatorLines({ locator }: LocatedElement, syntax?: Syntax): string[] {
  return locator ? suggestionLines(locator, syntax).map((line, i) => i === 0 ? `Locator: ${line}` : line) : [];
}

function foundLines(view: View, found: UiElement[], syntax?: Syntax): string[] {
  return found.slice(0, MAX_FOUND).flatMap((element) => elementWithLocator(view, element, syntax, found.length > 1));
}

const treeStart = (view: View): string[] => firstOf(renderTree(view).lines, MAX_CONTEXT_LINES);

export function tapReply(tapped: TapResult, syntax?: Syntax): Reply {
  const { gesture, located, captioned } = tapped;
  const done = { tap: "Tapped", double: "Double-tapped", long: "Long-pressed" }[gesture];
  return actionReply(
    [
      `${done} ${locatedLine(located)}${located.point ? ` at ${located.point.x},${located.point.y}` : ""}`,
      ...warningLines(located),
    ],
    tapped,
    [
      ...captioned ? [`That text is only the caption of ${elementLine(located.view, captioned, 60)}`] : [],
      ...locatorLines(located, syntax),
      ...located.element.live?.underhost ? hintLines("host_intercepts") : [],
    ],
  );
}

export function gestureReply(gestured: GestureResult, syntax?: Syntax): Reply {
  const { attempt, attempt: { kind, located } } = gestured;
  const done = `${kind === "swipe" ? "Swiped" : kind === "drag" ? "Dragged" : "Pinched"} ${gestureText(attempt)}`;
  return actionReply(
    [done, ...located ? warningLines(located) : []],
    gestured,
    located && locatorLines(located, syntax),
  );
}

function valueReadBack({ asked, actual, isAsAsked, isUnmoved }: SetValueResult): string {
  if (actual === undefined) return "The control could not be read back.";
  if (isAsAsked !== false) return `Read back: ${quoteShort(actual)}${isAsAsked ? "" : ", in the app's own units"}`;
  const reason = isUnmoved
    ? "It did not move; drag its handle, or tap a point of its track."
    : "It may not offer that value.";
  return `Warning: the control reads ${quoteShort(actual)}, not ${quoteShort(asked)}. ${reason}`;
}

export function typeReply(typed: TypeResult | SetValueResult, syntax?: Syntax): Reply {
  if ("asked" in typed) {
    const done = [
      `Set ${locatedLine(typed.located)} to ${quoteShort(typed.asked)}${typed.submit ? ", then pressed Enter" : ""}`,
      ...warningLines(typed.located),
    ];
    return actionReply([...done, valueReadBack(typed)], typed, locatorLines(typed.located, syntax));
  }
  const { located, characters, append, submit, readBack, stoppedAfter } = typed;
  if (!readBack) {
    return actionReply(
      [`Stopped after ${stoppedAfter === "typing" ? "typing into" : "clearing"} ${locatedLine(located)}`],
      typed,
    );
  }
  const amount = characters === undefined ? "a password" : plural(characters, "character");
  const done = `${append ? "Appended" : "Typed"} ${amount} into ${locatedLine(located)}${
    submit ? ", then pressed Enter" : ""
  }`;
  return actionReply(
    [done, ...warningLines(located), word(READ_BACKS, readBack)],
    typed,
    locatorLines(located, syntax),
  );
}

export function scrollReply(scrolled: ScrollResult, syntax?: Syntax): Reply {
  const { effect, found } = scrolled;
  const reply = (more: string[]) => actionReply([scrolledLine(scrolled)], scrolled, more);
  if (found) {
    const { view, elements } = found;
    const lines = [`Found (${elements.length}):`, ...foundLines(view, elements, syntax)];
    const row = elements.length === 1 ? listRowOf(elements[0]) : undefined;
    if (row) lines.push("Its row:", ...firstOf(renderTree(view, row).lines, MAX_ROW_LINES).map(indent));
    return { ...reply(lines), next: "act on it by its ref" };
  }
  if (effect.kind !== "unchanged") return reply([]);
  return { ...reply([endOfListLine(scrolled)]), next: "scroll the other way, or name another list as the target" };
}

export function waitReply({ target, state, text, ms, view, found }: WaitResult, syntax?: Syntax): Reply {
  return {
    lines: [`${waitedText(ms)}, ${waitGoal(state, text)}: ${echo(target)}`, ...foundLines(view, found, syntax)],
    next: "go on with the next step",
  };
}

export function backReply(back: BackResult): Reply {
  if (!back.isSent) {
    return actionReply(["Could not go back"], back, [
      "Not sent: this screen has no usable back button in a navigation bar.",
    ]);
  }
  return actionReply(
    [back.button ? `Tapped the back button, ${elementLine(back.view, back.button, 60)}` : "Sent back"],
    back,
  );
}

export function deviceReply(sent: DeviceActionResult): Reply {
  const { attempt, uncompared } = sent;
  const done = attempt.action === "press" ? `Pressed ${quoteShort(attempt.label)}` : `Sent ${attemptText(attempt)}`;
  const reply = actionReply([done], sent, uncompared?.view && treeStart(uncompared.view));
  if (sent.effect.observations.some(({ code }) => code === "no_keyboard")) {
    return { lines: reply.lines.slice(1), next: "go on with the next step" };
  }
  if (sent.mayNotShow && sent.effect.kind === "unchanged") {
    return {
      lines: [...reply.lines, "The driver accepted it. This action does not always change the screen."],
      next: "go on with the next step",
    };
  }
  return uncompared ? { ...reply, next: "call get_page_source" } : reply;
}

export function executeReply(executed: ExecuteResult, maxChars: number): Reply {
  const { attempt, returned, uncompared, effect } = executed;
  // Half of a small cap on replies is left for the effect.
  const limit = Math.min(RETURNED_CHARS, Math.floor(maxChars / 2));
  const done = [`Sent ${attemptText(attempt)}`, `Returned: ${excerpt(returned, limit)}`];
  const { lines, next } = actionReply(done, executed, uncompared?.view && treeStart(uncompared.view));
  const cut = `Cut: the result has ${plural(returned.length, "character")}. ` +
    "Ask the script for less, or have the driver upload a file or video with remotePath.";
  return {
    head: returned.length > limit ? [cut] : [],
    lines,
    next: effect.kind === "unchanged" ? "go on with the next step" : next,
  };
}

export function clipboardReply({ text, mayBeHidden }: ClipboardText): Reply {
  if (mayBeHidden) {
    return {
      lines: [`The driver finds no text on the clipboard, but there may be some. ${CLIPBOARD_LIMIT}.`],
      next: `on a real iPhone, ${CLIPBOARD_ADVICE}`,
    };
  }
  const length = text.length > CLIPBOARD_CHARS ? `, cut from ${plural(text.length, "character")}` : "";
  return {
    lines: [
      text
        ? `Clipboard${length}: ${quoteShort(text, CLIPBOARD_CHARS - 8)}`
        : "The driver finds no text on the clipboard.",
    ],
    next: "go on with the next step",
  };
}

function switchReply(place: string, switched: ContextSwitchResult | WindowSwitchResult): Reply {
  const reply = actionReply([`Now in ${place}`], switched, treeStart(switched.view));
  return { ...reply, next: "call get_page_source for the whole screen" };
}

export function contextReply(switched: ContextSwitchResult): Reply {
  return switchReply(`context ${oneLine(switched.name)}`, switched);
}

export function windowReply(switched: WindowSwitchResult): Reply {
  return switchReply(windowText(switched.window), switched);
}
