// Reads the elements of a WinAppDriver or NovaWindows page source.
import type { Facts, SourceNode } from "../../core/element.ts";
import { fieldsOf, masked, rectOf } from "../attributes.ts";
import type { ElementRules } from "../element_rules.ts";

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
    fields: fieldsOf(
      ["Name", attrs.Name, "label"],
      [valueAttr, masked(attrs[valueAttr], secret), "value"],
      ["AutomationId", attrs.AutomationId, "id"],
    ),
    rect: rectOf(attrs.x, attrs.y, attrs.width, attrs.height),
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

export const WINDOWS_ELEMENTS: ElementRules = {
  legend: () => "AutomationId is the accessibility id",
  describe,
  viewport: ({ attrs }) => rectOf("0", "0", attrs.width, attrs.height),
  listsOffscreen: false,
  isScaffolding: ({ tag }) => tag === "Pane",
};
