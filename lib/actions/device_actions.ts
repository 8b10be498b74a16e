import { UserError } from "../core/errors.ts";
import { asText } from "../core/json.ts";
import { redactUrls } from "../core/redact.ts";
import { firstOf, oneLine, quoteShort } from "../core/text.ts";
import { type DeviceAction, post } from "../platform/requests.ts";
import { lineOf, renderTree } from "../report/text/tree.ts";
import { type Device, DialogOpen } from "../session/device.ts";
import { readToAct } from "./aim.ts";
import { act, alertAfter, explained, observe, type Outcome, outcomeOf } from "./observe.ts";

const NEEDED_VALUES: Partial<Record<DeviceAction, string>> = {
  press_key: "a key name such as enter",
  open_url: "the URL or deep link",
  activate_app: "the app's package or bundle id",
  terminate_app: "the app's package or bundle id",
  rotate: "portrait or landscape",
};

export async function goBack(device: Device): Promise<Outcome> {
  const view = await readToAct(device);
  const { name, requests, quirks } = view.screen.platform;
  if (typeof requests.back === "string") throw new UserError(`${name} has no back command`, requests.back);
  const button = requests.backButton?.(view.screen.elements);
  // The driver would tap some other button, or search for the whole implicit wait and then report success.
  if (requests.backButton && !button) {
    const details = ["Not sent: this screen has no back button in a navigation bar.", quirks.deadBackHint ?? ""];
    return outcomeOf(["Could not go back"], { kind: "unchanged", details });
  }
  await act(device, requests.back, ["go back"]);
  const effect = await observe(device, view);
  const done = `Sent back${button ? `, which taps ${lineOf(view, button, 60)}` : ""}`;
  return explained(device, outcomeOf([done], effect), effect, await alertAfter(device, effect), quirks.deadBackHint);
}

export async function control(device: Device, action: DeviceAction, given?: string): Promise<Outcome> {
  const answersAlert = action === "accept_alert" || action === "dismiss_alert";
  const before = await readToAct(device).catch((error) => {
    // The page cannot be read behind its dialog, so the last read stands in for it.
    if (answersAlert && error instanceof DialogOpen) return device.session.lastView;
    throw error;
  });
  const { name, requests } = before?.screen.platform ?? device.platform;
  const build = requests.device[action];
  if (typeof build === "string") throw new UserError(`${name} has no ${action}`, build);
  const { appPackage, bundleId } = device.session.capabilities;
  const value = given ?? (action.endsWith("_app") ? appPackage ?? bundleId : undefined);
  if (NEEDED_VALUES[action] && typeof value !== "string") {
    throw new UserError(`${action} needs a value`, `pass ${NEEDED_VALUES[action]} as value`);
  }
  const command = build(asText(value), device.session.setup);
  const alert = answersAlert ? await device.alertText() : undefined;
  if (answersAlert && alert === undefined && device.platform.quirks.alerts) {
    throw new UserError(
      "No alert is open, so nothing was sent",
      "if a dialog shows in get_page_source, tap its button",
    );
  }

  const what = NEEDED_VALUES[action] ? `${action} ${quoteShort(redactUrls(asText(value)))}` : action;
  const answer = await act(device, command, [what]);
  const isClosed = alert !== undefined && await device.alertText().catch(() => alert) !== alert;
  const known = isClosed ? [`The alert closed: ${quoteShort(alert, 200)}`] : [];
  // Android's source has no keyboard by default, but its driver says whether it hid one.
  if (action === "hide_keyboard" && answer === true) known.push("The driver reports that it hid the keyboard.");
  if (!before) {
    return {
      lines: [`Sent ${what}`, `Effect: ${isClosed ? "changed" : "unknown"}`, ...known],
      next: "call get_page_source",
    };
  }
  return outcomeOf([`Sent ${what}`], await observe(device, before, { known }));
}

/** On a borrowed session the choice is ours alone: it is applied around each call, and undone. */
export async function switchContext(device: Device, wanted: string | undefined): Promise<Outcome> {
  const { session } = device;
  const [names, current] = [await device.contexts(), await device.currentContext()];
  if (names.length === 0) throw new UserError("This session has only one context", "go on with get_page_source");
  const partly = names.filter((name) => wanted && name.toLowerCase().startsWith(wanted.toLowerCase()));
  const name = names.find((each) => each === wanted) ?? (partly.length === 1 ? partly[0] : undefined);
  if (!name) {
    const problem = wanted === undefined
      ? "switch_context needs a value"
      : `No single context is named ${quoteShort(wanted)}`;
    throw new UserError(problem, `pass one of: ${oneLine(names.join(", "))}`);
  }
  const was = session.ourContext ?? current;
  const isBorrowed = session.tenure !== "owned";
  if (isBorrowed) session.ourContext = name === current ? undefined : name;
  else await act(device, post("context", { name }), ["switch the context"]);
  try {
    const { lines } = renderTree(await device.inOurContext(() => device.read()));
    const effect = `Effect: ${name === was ? "unchanged" : "changed"}`;
    return {
      lines: [`Now in context ${oneLine(name)}`, effect, ...firstOf(lines, 15)],
      next: "call get_page_source for the whole screen",
    };
  } catch (error) {
    session.ourContext = undefined;
    throw error;
  }
}
