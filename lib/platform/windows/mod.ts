import type { Facts, SourceNode } from "../../core/element.ts";
import { UserError } from "../../core/errors.ts";
import { centreOf } from "../../core/geometry.ts";
import * as common from "../common.ts";
import type { Platform, Strategy } from "../platform.ts";

const { execute, post } = common;

const EDITABLE = /^(Edit|Document|ComboBox)$/;
const CONTROL =
  /^(Button|SplitButton|CheckBox|RadioButton|MenuItem|TabItem|ListItem|TreeItem|Hyperlink|Slider|Spinner)$/;
const LIST = /^(List|DataGrid|Table|Tree)$/;

function describe({ tag, attrs, depth }: SourceNode): Facts {
  const is = (name: string) => attrs[name] === "True";
  const editable = EDITABLE.test(tag);
  const secret = is("IsPassword");
  const valueAttr = "Value.Value" in attrs ? "Value.Value" : "Value";
  return {
    role: tag,
    fields: common.fieldsOf(
      ["Name", attrs.Name, "label"],
      [valueAttr, common.masked(attrs[valueAttr], secret), "value"],
      ["AutomationId", attrs.AutomationId, "id"],
    ),
    rect: common.rectOf(attrs.x, attrs.y, attrs.width, attrs.height),
    flaggedHidden: is("IsOffscreen"),
    actionable: editable || CONTROL.test(tag),
    editable,
    enabled: attrs.IsEnabled !== "False",
    checked: attrs.ToggleState === undefined ? undefined : /^(On|1)$/.test(attrs.ToggleState),
    selected: is("IsSelected"),
    // NovaWindows spells it with a small f.
    focused: is("HasKeyboardFocus") || is("HasKeyboardfocus"),
    scrollable: LIST.test(tag) || is("VerticallyScrollable") || is("HorizontallyScrollable"),
    secretAttr: secret ? valueAttr : undefined,
    region: depth > 0 && is("IsModal") ? "modal" : LIST.test(tag) ? "list" : undefined,
  };
}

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
const IN_THE_TREE = "Windows dialogs are part of the tree: tap their button with tap_element";
const WHEEL_CLICKS = 3;

function wheel(step: number): Platform["commands"]["scroll"] {
  return (direction, area, elementId) => {
    const { x, y } = common.scrollDelta(direction, area);
    const turn = y === 0 ? { deltaX: Math.sign(x) * step } : { deltaY: -Math.sign(y) * step };
    return execute("windows: scroll", { ...(elementId ? { elementId } : centreOf(area)), ...turn });
  };
}

export const windows: Platform = {
  name: "Windows",
  legend: () => "AutomationId is the accessibility id",
  describe,
  viewport: ({ attrs }) => common.rectOf("0", "0", attrs.width, attrs.height),
  listsOffscreen: false,
  isScaffolding: ({ tag }) => tag === "Pane",
  locators: {
    strategies: strategies(),
    xpath: { root: "source", context: "document", engine: "standard" },
    qualifiers: [],
    transient: ({ attrs, depth }) => attrs.RuntimeId && depth > 0 ? { using: "id", value: attrs.RuntimeId } : undefined,
    testIdAdvice: 'AutomationProperties.AutomationId="NAME" (WPF, WinUI) or control.Name = "NAME" (WinForms)',
  },
  commands: {
    back: post("back"),
    doubleTap: ({ id }) => execute("windows: click", { elementId: id, times: 2 }),
    longTap: ({ id }) => execute("windows: click", { elementId: id, durationMs: common.LONG_TAP_MS }),
    scroll: wheel(WHEEL_CLICKS),
    scrollsByElement: true,
    submit: common.sendEnter,
    device: {
      press_key: (key) => execute("windows: keys", { actions: [{ virtualKeyCode: common.keyNamed(KEYS, key) }] }),
      hide_keyboard: "there is no on-screen keyboard to hide; go on with the next step",
      accept_alert: IN_THE_TREE,
      dismiss_alert: IN_THE_TREE,
      open_url: "type the address into the app with type_text",
      activate_app: "a Windows session is tied to one window; start a session on the other app",
      terminate_app: "tap the window's Close button with tap_element",
      rotate: "a desktop does not rotate; resize the window in the test",
    },
  },
  quirks: {
    slowXPath: true,
    relativeGeometry: true,
    stateNotInSource: true,
    deadTapHint: "On Windows, a display scale above 100% can make the driver click beside the element.",
    typingHint: "The driver assumes a US keyboard layout; another layout on the machine is the likely cause.",
  },
};

export const novaWindows: Platform = {
  ...windows,
  name: "Windows (NovaWindows)",
  locators: {
    ...windows.locators,
    strategies: { ...strategies((element) => element.depth === 0), "css selector": { kind: "device" } },
    xpath: { root: "source", context: "document", engine: "novawindows" },
    xpathHazard: /concat\(/,
  },
  commands: {
    ...windows.commands,
    escapeKeys(text) {
      if (!/[{}]/.test(text)) return text;
      throw new UserError("NovaWindows takes { and } for key names", "type the text without braces");
    },
  },
  quirks: { ...windows.quirks, findsNeverWait: true, typingHint: undefined },
};
