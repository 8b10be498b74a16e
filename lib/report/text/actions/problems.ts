import { type ActionProblem, isTouch, type Purpose, type Unsupported } from "../../../actions/results.ts";
import type { UiElement } from "../../../core/element.ts";
import { firstOf, indent, oneLine, quoteShort } from "../../../core/text.ts";
import type { Verdict } from "../../../locator/finding.ts";
import type { DeviceAction, ValueKind } from "../../../platform/requests.ts";
import type { View } from "../../../screen/refs.ts";
import { echo, stepAfterMiss } from "../locators/finding.ts";
import { elementLine, lineInRow } from "../screen/tree.ts";
import { adviceFor } from "../session/hints.ts";
import type { Message, Wordings } from "../wording.ts";
import {
  attemptText,
  CLIPBOARD_ADVICE,
  CLIPBOARD_LIMIT,
  effectLine,
  endOfListLine,
  locatedLine,
  missLines,
  permissionList,
  scrolledLine,
  VERBS,
  waitedText,
  waitGoal,
  warningLines,
  windowText,
} from "./attempt.ts";

const MAX_FIELDS = 8;
const MAX_BUTTONS = 20;
const MAX_WINDOWS = 20;
const MAX_OPTIONS = 40;
const VALUE_FORMS: Record<string, string> = {
  "date": "2027-01-15",
  "time": "13:45",
  "datetime-local": "2027-01-15T13:45",
  "month": "2027-01",
  "week": "2027-W03",
  "color": "#ff8800",
};

const VERDICTS: Record<Verdict, string> = {
  missing: "nothing on this screen matches",
  invalid: "the locator is invalid",
  unchecked: "the locator cannot be checked",
  ambiguous: "it matches several elements",
  unique: "the driver finds one element, but it cannot be identified in the page source",
};
const VALUES: Partial<Record<DeviceAction, string>> = {
  press_key: "a key name such as enter",
  open_url: "the URL or deep link",
  activate_app: "the app's package or bundle id",
  terminate_app: "the app's package or bundle id",
  restart_app: "the app's package or bundle id",
  rotate: "portrait or landscape",
  set_clipboard: "the text",
  set_location: "latitude,longitude",
  grant_permission: "a permission such as camera",
  set_setting: "name=value, such as allowInvisibleElements=true,",
};
const DONE = {
  focused: "The field was tapped first.",
  cleared: "The field was cleared first.",
  typed: "The text was typed.",
  stopped: "The app was stopped first.",
};
const LACKS: Partial<Record<Unsupported, string>> = {
  back: "back command",
  touch: "tap at a point here",
  value: "command that sets this control",
};
const TAKES: Record<ValueKind, string> = {
  share: "a fraction of its length, from 0 to 1 or from 0% to 100%",
  number: "a plain number in its own units, like the one it shows",
  choice: "the text of one of its choices",
};
const GESTURE_NEEDS = {
  swipe: "direction, and perhaps target",
  drag: "target, and either to or direction",
  pinch_open: "at most a target",
  pinch_close: "at most a target",
};

function fieldLines(view: View, fields: UiElement[]): string[] {
  const lines = fields.slice(0, MAX_FIELDS).map((field) => lineInRow(view, field));
  return ["Text fields:", ...firstOf(lines, MAX_FIELDS, fields.length).map(indent)];
}

const cannot = (purpose: Purpose): string => `Cannot ${VERBS[purpose] ?? purpose}`;

export const ACTION_PROBLEMS: Wordings<ActionProblem, Message> = {
  bad_target({ purpose, miss }) {
    const { input, verdict, matches } = miss.finding;
    const reason = matches.length > 1 ? `it is ambiguous, matching ${matches.length} elements` : VERDICTS[verdict];
    return [
      [`${cannot(purpose)} ${echo(input)}: ${reason}`, ...missLines(miss)].join("\n"),
      matches.length > 0
        ? "repeat the call with the ref you meant"
        : stepAfterMiss(miss.finding, miss.view, "call get_page_source and take a ref from it"),
    ];
  },
  blocked({ purpose, obstacle, view, element, cover }) {
    const line = lineInRow(view, element);
    const [reason, remedy] = {
      no_area: ["it has no width or height", "choose a visible element"],
      modal: [`it is under the modal ${cover && elementLine(view, cover.by, 60)}`, "answer the modal first"],
      page: ["it is on a page that lies behind the current one", "go back to that page first"],
      keyboard: ["it is under the keyboard", "call control_device hide_keyboard first"],
      not_visible: ["it is off-screen or hidden", `call scroll with until: "${view.refOf(element)}" first`],
    }[obstacle];
    return [`${cannot(purpose)} ${line}: ${reason}`, isTouch(purpose) ? `${remedy}, or pass force: true` : remedy];
  },
  not_a_field({ view, element, fields }) {
    const text = `${cannot("type")} ${elementLine(view, element, 80)}: it is not a text field`;
    if (fields.length === 0) return [text, "tap the element if that opens a field"];
    return [[text, ...fieldLines(view, fields)].join("\n"), "repeat the call with the ref of a text field"];
  },
  no_focus({ view, fields }) {
    const text = "No text field has the focus, so nothing was typed";
    if (fields.length === 0) return [text, "tap what opens a field first"];
    return [[text, ...fieldLines(view, fields)].join("\n"), "repeat the call with the ref of one as target"];
  },
  bad_value: ({ kind, view, element }) => [`Cannot set ${lineInRow(view, element)} to that`, `pass ${TAKES[kind]}`],
  track_covered: ({ view, element }) => [
    `Cannot set ${lineInRow(view, element)}: the point of its track for that value is covered or off-screen`,
    "scroll until the whole slider is clear",
  ],
  slider_unsettable: ({ view, element }) => [
    `Cannot set ${
      lineInRow(view, element)
    }: it does not report its value, or takes neither keys nor a click on a track`,
    "drag it with gesture, or tap a point of it",
  ],
  value_is_whole: ({ argument }) => [
    argument === "append"
      ? "This control is set to a whole value, which cannot be appended to, so nothing was sent"
      : "This control does not take Enter, so nothing was sent",
    `repeat the call without ${argument}`,
  ],
  bad_point: ({ at }) => [
    `${quoteShort(at)} is not a point in an element`,
    'pass two numbers from 0 to 1, across and down, such as "0.9,0.5"',
  ],
  point_off_screen: [
    "That point of the element is not on the screen, so nothing was sent",
    "scroll it into view first",
  ],
  gesture_incomplete: ({ kind }) => [`These arguments do not make a ${kind}`, `pass ${GESTURE_NEEDS[kind]}`],
  no_room_to_move: [
    "There is no room for that gesture, so nothing was sent",
    "name a larger element, such as the row or the list, or another place to end",
  ],
  log_is_borrowed: [
    "Not read: the driver gives each log line once, and the test that owns this session may need them",
    "ask the user whether the test reads the log; if it does not, pass force: true",
  ],
  action_failed({ attempt, effect, done, isCovered, cause }, say) {
    const lines = [
      `Failed to ${attemptText(attempt)}`,
      ..."located" in attempt && attempt.located ? warningLines(attempt.located) : [],
      effectLine(effect),
      ...done ? [DONE[done]] : [],
      ...isCovered ? ["The element is covered by another, which would get the tap."] : [],
      say(cause)[0],
    ];
    const unsure = "it may have reached the app, so call get_page_source before repeating it";
    return [lines.join("\n"), effect === "unknown" ? unsure : say(cause)[1]];
  },
  scroll_target_not_found({ scrolled, isAtEnd, miss }) {
    const stop = isAtEnd ? endOfListLine(scrolled) : "Stopped at the limit for one call; the list goes on.";
    // We have just scrolled, so leave out the advice to scroll.
    const finding = { ...miss.finding, causes: miss.finding.causes.filter(({ kind }) => kind !== "needs_scroll") };
    const lines = [scrolledLine(scrolled), effectLine(scrolled.effect.kind), stop, ...missLines({ ...miss, finding })];
    return [
      [`Did not find ${echo(miss.finding.input)}`, ...lines].join("\n"),
      stepAfterMiss(
        finding,
        miss.view,
        isAtEnd ? "scroll the other way, or correct the target" : "repeat the call to go on",
      ),
    ];
  },
  wait_timed_out: ({ state, text, ms, isLive, miss }) => [
    [`${waitedText(ms)}, still not ${waitGoal(state, text)}: ${echo(miss.finding.input)}`, ...missLines(miss)].join(
      "\n",
    ),
    stepAfterMiss(
      miss.finding,
      miss.view,
      isLive
        ? "call get_page_source to see the screen, or wait again"
        : "this screen is a saved one; call connect_to_session for the live one",
    ),
  ],
  unsupported: ({ platform, action, instead }) => [
    `${platform} has no ${LACKS[action] ?? action}`,
    adviceFor(instead, platform),
  ],
  button_needed: ({ labels, wanted }) => [
    `${wanted === undefined ? "The alert has several buttons" : `The alert has no button ${quoteShort(wanted)}`}, ` +
    `so none was pressed: ${firstOf(labels.map((label) => quoteShort(label)), MAX_BUTTONS).join(", ")}`,
    "repeat the call with one of these as value",
  ],
  buttons_unread: [
    "The alert's buttons could not be read, so none was pressed",
    "take a screenshot, and repeat the call with the button's label as value",
  ],
  under_system_alert: ({ canForce }) => [
    "Nothing was sent, since a touch would land on the system alert",
    `answer it with control_device accept_alert or dismiss_alert${canForce ? ", or pass force: true" : ""}`,
  ],
  no_hide_key: [
    "This keyboard has no key that only hides it, so none was pressed",
    "scroll, tap a label above the keyboard, or use type_text with submit: true to press its return key",
  ],
  list_under_keyboard: ["Cannot scroll: the list is under the keyboard", "call control_device hide_keyboard first"],
  never_idle: ({ setting, waitMs }) => [
    `Not sent: the screen is never idle, and the driver waits ${waitMs / 1000} s for that several times in one action`,
    `lower ${setting} in the test (the capability appium:settings[${setting}]: 500), or wait for the animation to end`,
  ],
  permission_not_requested: ({ names, requested }) => [
    `Nothing was granted: the app's manifest does not ask for ${permissionList(names)}`,
    requested.length > 0 ? `pass one that it asks for: ${permissionList(requested)}` : "go on without a permission",
  ],
  permission_not_granted: ({ names }) => [
    `The driver reported success, but ${permissionList(names)} reads back as not granted\n${effectLine("unchanged")}`,
    "this system may not have that permission, or may grant it only in Settings; answer the app's own prompt",
  ],
  permission_needs: ({ need }) =>
    need === "simulator"
      ? [
        "Nothing was granted: on iOS, only a simulator's permissions can be set",
        "answer the app's prompt with accept_alert",
      ]
      : [
        "Nothing was granted: this driver needs applesimutils for every permission but location",
        "ask the user to run brew install wix/brew/applesimutils on the Appium server's Mac, or answer the app's prompt",
      ],
  clipboard_unreachable: ({ said }) => [
    `The driver could not reach the clipboard. ${CLIPBOARD_LIMIT}${said ? `. It said ${said}` : ""}`,
    CLIPBOARD_ADVICE,
  ],
  args_not_json: ["args is not valid JSON, so nothing was sent", 'pass an object or a list, such as {"appId": "x"}'],
  session_not_ours: ({ action }) => [
    `Not sent: this session is borrowed from a test, and ${action} could change how that test runs`,
    "do it in the test, or call connect_to_session with create: true for a session of our own",
  ],
  value_needed: ({ action }) => [`${action} needs a value`, `pass ${VALUES[action]} as value`],
  unknown_context: ({ wanted, names }) => [
    wanted === undefined ? "switch_context needs a value" : `No single context is named ${quoteShort(wanted)}`,
    `pass one of: ${oneLine(names.join(", "))}`,
  ],
  unknown_window: ({ wanted, windows, current }) => [
    [
      wanted === undefined ? "There are several windows:" : `No single window is named ${quoteShort(wanted)}:`,
      ...firstOf(
        windows.map((each) => indent(windowText(each) + (each.number === current ? " (current)" : ""))),
        MAX_WINDOWS,
      ),
    ].join("\n"),
    "pass its number, or a part of its title or address, as value",
  ],
  no_windows: ({ platform }) => [
    `Only a browser's page has windows to switch between, and this is ${platform}`,
    "call control_device switch_context for a web view, or for a tab of Safari on iOS",
  ],
  no_such_option: ({ located, options, isListOpen }) => [
    `Cannot set ${locatedLine(located)}: ${
      options.length === 0 ? "it shows no options" : "it offers no such option, only "
    }${firstOf(options.map((each) => quoteShort(each)), MAX_OPTIONS).join(", ")}`,
    isListOpen
      ? "it was tapped to open its list; call get_page_source, and tap an option or close the list"
      : "repeat the call with one of these as text",
  ],
  value_locked: ({ located }) => [
    `Cannot set ${locatedLine(located)}: it is disabled or read-only`,
    "tap it if that opens the page's own picker",
  ],
  value_unfit: ({ located, type, min, max, step }) => [
    `Cannot set ${locatedLine(located)}: it cannot hold that value, so it was left as it was`,
    type === "range"
      ? oneLine(
        `pass a number from ${min || 0} to ${max || 100}${step === "any" ? "" : `, in steps of ${step || 1}`}`,
        100,
      )
      : `pass a value of the form ${VALUE_FORMS[type]}`,
  ],
  points_in_frame: [
    "Nothing was sent: the session is inside a frame, and drivers disagree on where a point then lies",
    "pause the test where it is on the top page, or tap without at",
  ],
  one_window: ["The browser has no other window", "go on with get_page_source"],
  one_context: ["This session has only one context", "go on with get_page_source"],
  screen_incomplete: ["The page source arrived incomplete, so nothing was sent", "try again"],
  appending_to_mask: [
    "This driver would append to a password's mask, not to the password",
    "type the whole password, without append",
  ],
  no_alert: ["No alert is open, so nothing was sent", "if a dialog shows in get_page_source, tap its button"],
};
