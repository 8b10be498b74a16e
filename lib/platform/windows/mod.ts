import type { SourceNode } from "../../core/element.ts";
import { centreOf } from "../../core/geometry.ts";
import { STANDARD_XPATH, type Strategy } from "../locator_rules.ts";
import type { Platform } from "../platform.ts";
import { PlatformError } from "../problems.ts";
import { execute, keyNamed, LONG_TAP_MS, post, type Requests, scrollDelta, sendEnter } from "../requests.ts";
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

const KEYS = {
  enter: 0x0d,
  tab: 0x09,
  escape: 0x1b,
  backspace: 0x08,
  delete: 0x2e,
  space: 0x20,
  page_up: 0x21,
  page_down: 0x22,
  end: 0x23,
  home: 0x24,
  left: 0x25,
  up: 0x26,
  right: 0x27,
  down: 0x28,
};
const WHEEL_CLICKS = 3;

function wheel(step: number): Requests["scroll"] {
  return (direction, area, elementId) => {
    const { x, y } = scrollDelta(direction, area);
    const turn = y === 0 ? { deltaX: Math.sign(x) * step } : { deltaY: -Math.sign(y) * step };
    return execute("windows: scroll", { ...(elementId ? { elementId } : centreOf(area)), ...turn });
  };
}

export const windows: Platform = {
  id: "windows",
  name: "Windows",
  automationNames: ["windows"],
  suits: (platformName) => platformName === "windows",
  wrote: ({ attrs }) => "AutomationId" in attrs || "RuntimeId" in attrs || "LocalizedControlType" in attrs,
  isWholeDesktop: ({ app }) => app === "Root",
  ...WINDOWS_ELEMENTS,
  locators: {
    strategies: strategies(),
    xpath: STANDARD_XPATH,
    qualifiers: () => [],
    // WinForms gives a control with no name its handle. A dialog's fixed control ids have 16 bits.
    idSign: (id) => /^\d+$/.test(id) && Number(id) > 0xffff ? "handle" : undefined,
    transient: ({ attrs, depth }) => attrs.RuntimeId && depth > 0 ? { using: "id", value: attrs.RuntimeId } : undefined,
    testIdAdvice: 'AutomationProperties.AutomationId="NAME" (WPF, WinUI) or control.Name = "NAME" (WinForms)',
  },
  requests: {
    back: post("back"),
    doubleTap: ({ id }) => execute("windows: click", { elementId: id, times: 2 }),
    longTap: ({ id }) => execute("windows: click", { elementId: id, durationMs: LONG_TAP_MS }),
    scroll: wheel(WHEEL_CLICKS),
    scrollsByElement: true,
    submit: sendEnter,
    device: {
      press_key: (key) => execute("windows: keys", { actions: [{ virtualKeyCode: keyNamed(KEYS, key) }] }),
      hide_keyboard: "no_keyboard",
      accept_alert: "tap_dialog",
      dismiss_alert: "tap_dialog",
      open_url: "type_address",
      activate_app: "new_session",
      terminate_app: "tap_close",
      rotate: "resize_window",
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
    escapeKeys(text) {
      if (!/[{}]/.test(text)) return text;
      throw new PlatformError({ code: "text_has_braces" });
    },
  },
  quirks: { ...windows.quirks, findsNeverWait: true },
  hints: { ...windows.hints, typing: undefined },
};
