// The wording of each driver's hints, and of what to do when a driver lacks a command.
import type { Alert, Surroundings } from "../../../actions/results.ts";
import { oneLine, quoteShort } from "../../../core/text.ts";
import type { Alternative, Hint } from "../../../platform/problems.ts";

const HINTS: Record<Hint, string> = {
  lists_only_visible:
    "Android lists only what is on screen, and a popup window only if the test sets enableMultiWindows.",
  frames_unsearched: "Frames and shadow roots are not searched.",
  system_alerts_unlisted: "A system alert is in the source only if the test sets respectSystemAlerts.",
  back_closes_keyboard: "Back may only have closed the keyboard.",
  back_taps_button: "On iOS, back taps a navigation bar button; tap the screen's own close or back control instead.",
  done_submits: "That is the keyboard's return key, its only way to close, so the app may have taken it as submit.",
  secure_screen: "The app probably sets FLAG_SECURE on this screen, so another try gives the same.",
  zoom_unseen: "A map or picture can zoom with no change in the source; take a screenshot to see.",
  host_intercepts:
    "ChromeDriver refuses a plain click here, in a slot's text: a test must move the pointer to it and click.",
  new_tab: "If it opened a new tab, the session is still on this one.",
  display_scale: "On Windows, a display scale above 100% can make the driver click beside the element.",
  keyboard_layout: "The driver assumes a US keyboard layout; another layout on the machine is the likely cause.",
};

export function hintLines(hint?: Hint): string[] {
  return hint ? [HINTS[hint]] : [];
}

export function alertLine({ text, hint }: Alert): string {
  const remedy = ["control_device accept_alert or dismiss_alert answers it.", ...hintLines(hint)];
  return `An alert is showing: ${quoteShort(text, 300)}; ${remedy.join(" ")}`;
}

export function surroundingLines({ alert, hint, otherContexts }: Surroundings = { otherContexts: [] }): string[] {
  const others = oneLine(otherContexts.join(", "), 200);
  return [
    ...alert ? [alertLine(alert)] : [],
    ...hintLines(hint),
    ...others ? [`It may be in another context (${others}); see control_device switch_context.`] : [],
  ].map((line) => `Note: ${line}`);
}

export function adviceFor(instead: Alternative, name: string): string {
  const platform = name.replace(/ \(.*/, "");
  return {
    use_the_test: "this driver's command for it is not known; do it from the test",
    tap_own_back: "tap the app's own back control with tap_element",
    tap_dialog: `${platform} dialogs are part of the tree: tap their button with tap_element`,
    tap_close: "tap the window's Close button with tap_element",
    type_address: "type the address into the app with type_text",
    no_keyboard: "there is no on-screen keyboard to hide; go on with the next step",
    resize_window: "a desktop does not rotate; resize the window in the test",
    new_session: `a ${platform} session is tied to one window; start a session on the other app`,
    zoom_control: "tap the app's own zoom control with tap_element",
    scroll_or_drag: "use scroll, or gesture with kind: drag",
    tap_track: 'tap its track with tap_element and at, such as "0.7,0.5"',
    system_settings: "set it in the system's settings",
    system_log: `this driver has no app log; read the app's own log file or ${platform}'s event log`,
    other_app: "call activate_app with another app's id, and then with this one's",
    native_context: "on a phone, call switch_context with NATIVE_APP first; a desktop browser has no such control",
  }[instead];
}
