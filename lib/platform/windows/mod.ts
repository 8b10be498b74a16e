import type { SourceNode } from "../../core/element.ts";
import { centreOf } from "../../core/geometry.ts";
import { toBase64 } from "../../core/text.ts";
import { LONG_TAP_MS, scrollDelta } from "../gestures.ts";
import { keyNamed } from "../keys.ts";
import { STANDARD_XPATH, type Strategy } from "../locator_rules.ts";
import type { Platform } from "../platform.ts";
import { PlatformError } from "../problems.ts";
import { type DriverRequest, execute, post, type Requests, sendEnter, WEBDRIVER_KEYS } from "../requests.ts";
import { WINDOWS_ELEMENTS } from "./elements.ts";

function strategies(skips?: (element: SourceNode) => boolean): Record<string, Strategy> {
  return {
    "accessibility id": { kind: "equals", attr: "AutomationId", skips },
    "name": { kind: "equals", attr: "Name", skips },
    "class name": { kind: "equals", attr: "ClassName", skips },
    "tag name": { kind: "equals", skips },
    "id": { kind: "equals", attr: "RuntimeId", skips },
    "xpath": { kind: "xpath" },
  };
}

const NOTCHES = 3;
/** Windows counts one notch of the mouse wheel as 120 units, and NovaWindows takes those units. */
const WHEEL_DELTA = 120;

function wheel(step: number): Requests["scroll"] {
  return (direction, area) => {
    const { x, y } = scrollDelta(direction, area);
    const turn = y === 0 ? { deltaX: Math.sign(x) * step } : { deltaY: -Math.sign(y) * step };
    return execute("windows: scroll", { ...centreOf(area), ...turn });
  };
}

function pressKey(name: string): DriverRequest {
  const key = keyNamed(WEBDRIVER_KEYS, name);
  return post("value", { text: key, value: [key] });
}

const CLICKS = { tap: {}, double: { times: 2 }, long: { durationMs: LONG_TAP_MS } };

export const windows: Platform = {
  id: "windows",
  name: "Windows",
  family: "windows",
  automationNames: ["windows"],
  suits: (platformName) => platformName === "windows",
  wrote: ({ attrs }) => "AutomationId" in attrs || "RuntimeId" in attrs || "LocalizedControlType" in attrs,
  isWholeDesktop: ({ app }) => app === "Root",
  ...WINDOWS_ELEMENTS,
  locators: {
    strategies: strategies(),
    xpath: STANDARD_XPATH,
    qualifiers: () => [],
    // WinForms uses the window handle as the id of an unnamed control. A dialog's fixed control ids fit in 16 bits.
    idSign: (id) => /^\d+$/.test(id) && Number(id) > 0xffff ? "handle" : undefined,
    transient: ({ attrs, depth }) => attrs.RuntimeId && depth > 0 ? { using: "id", value: attrs.RuntimeId } : undefined,
    testIdAdvice: 'AutomationProperties.AutomationId="NAME" (WPF, WinUI) or control.Name = "NAME" (WinForms)',
  },
  requests: {
    back: post("back"),
    // These send a point. Given an element, the driver would use its window coordinates as desktop coordinates.
    doubleTap: ({ centre }) => execute("windows: click", { ...centre, ...CLICKS.double }),
    longTap: ({ centre }) => execute("windows: click", { ...centre, ...CLICKS.long }),
    scroll: wheel(NOTCHES),
    gestures: {
      touch: (kind, at) => execute("windows: click", { ...at, ...CLICKS[kind] }),
      swipe: "scroll_or_drag",
      drag: (from, to) =>
        execute("windows: clickAndDrag", { startX: from.x, startY: from.y, endX: to.x, endY: to.y, durationMs: 1000 }),
      pinch: "zoom_control",
    },
    logs: "system_log",
    valueKind: ({ role }) => role === "Slider" ? { instead: "tap_track" } : undefined,
    usesDesktopPoints: true,
    keysNeedElement: true,
    submit: sendEnter,
    device: {
      press_key: pressKey,
      hide_keyboard: "no_keyboard",
      accept_alert: "tap_dialog",
      dismiss_alert: "tap_dialog",
      open_url: "type_address",
      activate_app: "new_session",
      terminate_app: "tap_close",
      rotate: "resize_window",
      background_app: "use_the_test",
      set_clipboard: (text) => execute("windows: setClipboard", { b64Content: toBase64(text) }),
      get_clipboard: () => execute("windows: getClipboard", {}),
      set_location: "system_settings",
      grant_permission: "system_settings",
    },
  },
  quirks: {
    slowXPath: true,
    relativeGeometry: true,
    contentNotInSource: true,
    tickNotInSource: ({ checked, role }) => checked === undefined && /Check|Radio|Item/.test(role),
  },
  hints: { deadTap: "display_scale", typing: "keyboard_layout" },
};

export const novaWindows: Platform = {
  ...windows,
  id: "novawindows",
  name: "Windows (NovaWindows)",
  automationNames: ["novawindows"],
  suits: undefined,
  wrote: ({ attrs }) => "HasKeyboardfocus" in attrs || "IsContentelement" in attrs,
  locators: {
    ...windows.locators,
    strategies: { ...strategies((element) => element.depth === 0), "css selector": { kind: "device" } },
    xpath: { ...STANDARD_XPATH, name: "NovaWindows", isPartial: true, topNeedsPath: true },
    xpathHazard: /concat\(/,
  },
  requests: {
    ...windows.requests,
    scroll: wheel(NOTCHES * WHEEL_DELTA),
    escapeKeys(text) {
      if (!/[{}]/.test(text)) return text;
      throw new PlatformError({ code: "text_has_braces" });
    },
  },
  quirks: { ...windows.quirks, findsNeverWait: true },
  hints: { ...windows.hints, typing: undefined },
};
