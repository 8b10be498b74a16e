// Simulates the Espresso driver, following the source code of its server. The setting `driver` chooses between the
// app's views and its Compose nodes.
import { APP_ID } from "../app/shop.ts";
import { executeMethods } from "../driver.ts";
import { descendants, selfAndDescendants, withAttribute } from "../tree.ts";
import { AndroidDriver, SHARED_METHODS } from "./android.ts";
import { renderComposeNodes, renderViews } from "./espresso_source.ts";

const SHARED_STRATEGIES = ["xpath", "accessibility id", "text", "-android viewtag", "tag name"];
const PARENT_CLASSES = {
  "android.widget.CheckBox": "android.widget.Button",
  "android.widget.Button": "android.widget.TextView",
  "android.widget.EditText": "android.widget.TextView",
};

function isInstance(className, wanted) {
  return !!className &&
    (className === wanted || wanted === "android.view.View" || isInstance(PARENT_CLASSES[className], wanted));
}

export class Espresso extends AndroidDriver {
  static executeMethodMap = executeMethods(SHARED_METHODS);

  get #isCompose() {
    return this.setting("driver") === "compose";
  }

  validateLocatorStrategy(using) {
    this.locatorStrategies = [...SHARED_STRATEGIES, ...this.#isCompose ? ["link text"] : ["id", "class name"]];
    super.validateLocatorStrategy(using);
  }

  renderNative() {
    return this.#isCompose ? renderComposeNodes(this.app) : renderViews(this.app);
  }

  matchNative({ using, value, root, scope }) {
    if (using === "xpath") return this.matchXPath(value, root, scope);
    const pool = scope ? descendants(scope) : selfAndDescendants(root);
    switch (using) {
      case "id": {
        // The page source writes "app:" in place of the app's package name.
        const full = value.includes(":id/") ? value : `${APP_ID}:id/${value}`;
        return pool.filter(({ attrs }) => attrs["resource-id"]?.replace(/^app:/, `${APP_ID}:`) === full);
      }
      case "class name":
        return pool.filter(({ attrs }) => isInstance(attrs.class, value));
      case "accessibility id":
        return withAttribute(pool, "content-desc", value);
      case "text":
      case "link text":
        return withAttribute(pool, "text", value).filter(({ attrs }) => !attrs.hint);
      default:
        return withAttribute(pool, "view-tag", value);
    }
  }
}
