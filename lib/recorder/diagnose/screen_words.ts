// Picks out what a screen says about a failure: a crash dialog, an error message, a toast.
//
// Input: a screen. Output: its messages, in three classes. A crash dialog and an error message explain a failure by
// themselves, so their patterns are narrow. Any other message is only quoted, and the reader judges it.
//
// Example: "Something went wrong (HTTP 500)" is an error, because no test input should cause it. "Wrong password" is a
// remark, because the test may have typed a wrong password. The patterns are English; Android's crash dialog is also
// recognised by its ids, in any language.
import { findDialog } from "../../compare/chrome.ts";
import { isInside, labelOf, type Region, selfOrAncestor, type UiElement } from "../../core/element.ts";
import { isObviousControl } from "../../platform/roles.ts";
import { listRowOf } from "../../screen/rows.ts";
import { perScreen, type Screen } from "../../screen/screen.ts";

/** The system's dialog for a process that has crashed or is not responding. */
export interface CrashDialog {
  title: string;
  isFrozen: boolean;
  /** The process is a part of the device, such as System UI, and not the app under test. */
  isOfDevice: boolean;
}

export interface ScreenWords {
  crashDialog?: CrashDialog;
  errors: string[];
  toasts: string[];
  /** A dialog's text, and messages that may be the app's right answer to what the test did. */
  remarks: string[];
}

const CRASH_TITLE = /. (keeps stopping|has stopped working|quit unexpectedly)\.?$/;
/** An app may say these of a recording or a server, so they count only in a window of the system. */
const SYSTEM_CRASH_TITLE = /. (has stopped|(isn['’]t|is not) responding)\b/;
const DEVICE_PROCESS =
  /^(Unfortunately, )?(System ?UI|Process system|(Pixel |Nexus )?Launcher\d?|Quickstep|Google Play (services|Store)|Gboard|Bluetooth|(The process )?com\.(google\.)?android\.\S+) (keeps|has|is)/i;

const ERROR_MESSAGE = new RegExp(
  [
    /(?<!(if|when|case) )something (went|has gone) wrong/,
    /(?<!(if|when) an? )\b(unexpected|unknown|internal|server|fatal|application) error\b/,
    /\berror (has )?occurred\b/,
    /\b(HTTP|error|status|code)[ :(]{1,3}5\d\d\b/,
    /\b(service (is )?(temporarily )?unavailable|bad gateway|gateway time-?out)\b/,
    /\b(failed|unable) to load\b|\bcould(n['’]t| not) load\b/,
    /\b(unhandled|uncaught) (\w+ )?(exception|error|rejection)\b|\b(java|kotlin|System)\.[\w.]+Exception\b/,
  ].map(({ source }) => source).join("|"),
  "i",
);
const REMARK =
  /\b(error|oops|sorry|fail(ed|ure)|invalid|incorrect|wrong|unable to|cannot|can['’]t|could(n['’]t| not)|denied|declined|expired|timed out|try again|no (internet|network|connection)|offline|not found|is required)\b/i;

const NOT_CONTENT = new Set<Region | undefined>(["toast", "keyboard", "status bar", "scroll bar"]);
/** A longer text is the page's content, such as an article or its terms of use. */
const MAX_MESSAGE_CHARS = 300;
/** A list with more rows than this shows data, such as chat messages, which may say anything. */
const MAX_ROWS_WITH_MESSAGE = 2;
const MAX_MESSAGES = 3;

function mayBeMessage(element: UiElement): boolean {
  const rowCount = listRowOf(element)?.parent?.children.length ?? 0;
  return !element.editable && !isObviousControl(element) && rowCount <= MAX_ROWS_WITH_MESSAGE;
}

function listLabels(elements: UiElement[]): string[] {
  return [...new Set(elements.flatMap((element) => labelOf(element)?.trim() || []))];
}

function findCrashDialog({ elements, platform }: Screen, labels: string[]): CrashDialog | undefined {
  const trouble = platform.foreground?.trouble?.(elements);
  const isSystemInFront = platform.isSystemApp?.(platform.appOf?.(elements) ?? "");
  const isTitle = (label: string) =>
    CRASH_TITLE.test(label) || ((trouble || isSystemInFront) && SYSTEM_CRASH_TITLE.test(label));
  const title = labels.find(isTitle) ?? (trouble && (labels[0] ?? ""));
  if (title === undefined) return undefined;
  return {
    title,
    isFrozen: trouble === "app_frozen" || /responding/.test(title),
    isOfDevice: DEVICE_PROCESS.test(title),
  };
}

export const readScreenWords: (screen: Screen) => ScreenWords = perScreen((screen) => {
  const { elements, platform: { remarkAttr } } = screen;
  const isShort = ({ length }: string) => length <= MAX_MESSAGE_CHARS;
  // A toast has no size in the page source, so it does not count as visible.
  const toasts = listLabels(elements.filter(({ region }) => region === "toast"));
  const shown = elements.filter((element) =>
    element.visible && !selfOrAncestor(element, ({ region }) => NOT_CONTENT.has(region))
  );
  const messages = shown.filter(mayBeMessage);
  const labels = listLabels(messages).filter(isShort);
  const dialog = findDialog(screen);
  const inDialog = dialog ? listLabels(messages.filter((element) => isInside(element, dialog))) : [];
  const ofFields = remarkAttr ? shown.flatMap(({ attrs }) => attrs[remarkAttr] || []) : [];
  const errors = [...toasts, ...labels].filter((text) => ERROR_MESSAGE.test(text));
  const remarks = new Set([...inDialog, ...ofFields, ...labels.filter((text) => REMARK.test(text))]);
  return {
    crashDialog: findCrashDialog(screen, labels),
    errors: errors.slice(0, MAX_MESSAGES),
    toasts: toasts.slice(0, MAX_MESSAGES),
    remarks: [...remarks].filter((text) => !errors.includes(text)).slice(0, MAX_MESSAGES),
  };
});

/** The screen's messages that the baseline does not have, the most telling first. */
export function listNewMessages(screen: Screen, baseline?: Screen): string[] {
  const listAll = ({ crashDialog, errors, toasts, remarks }: ScreenWords) =>
    crashDialog ? [crashDialog.title] : [...errors, ...toasts, ...remarks];
  const old = baseline ? listAll(readScreenWords(baseline)) : [];
  const added = listAll(readScreenWords(screen)).filter((text) => text !== "" && !old.includes(text));
  return [...new Set(added)].slice(0, MAX_MESSAGES);
}
