// A driver that the product does not know. It has an invented source format, and supports only XPath.
import { errors } from "../appium.ts";
import { ShopDriver } from "../driver.ts";
import { scaled } from "../geometry.ts";
import { selectXPath } from "../locators/xpath.ts";
import { cleanXml, printXml } from "../tree.ts";

function toNode(widget) {
  const { role, id, text, label, hint, value, secret, checked, disabled, key } = widget;
  const rect = scaled(widget.rect, 1);
  const attrs = { id, text, label: label ?? hint, value, password: secret, checked, enabled: !disabled, ...rect };
  const children = widget.children.filter(({ shown }) => shown).map(toNode);
  return { tag: role[0].toUpperCase() + role.slice(1), attrs, children, key, rect, widget };
}

export class Generic extends ShopDriver {
  device = { width: 400, height: 800, scale: 1 };
  locatorStrategies = ["xpath"];

  reportedCapabilities() {
    return {};
  }

  render() {
    const children = this.app.layers();
    return toNode({ role: "app", key: "app", rect: children[0].rect, children });
  }

  print(root) {
    return cleanXml(printXml(root), "");
  }

  match({ value, root, scope }) {
    try {
      return selectXPath(root, value, { scope });
    } catch (error) {
      throw new errors.InvalidSelectorError(error.message);
    }
  }

  getText(elementId) {
    const { attrs } = this.node(elementId);
    return attrs.value ?? attrs.text ?? "";
  }
}
