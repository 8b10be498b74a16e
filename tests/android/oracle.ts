// Asks the real UiAutomator2 server what a locator finds on a saved screen. Elements are given as the node numbers that
// our JSON output uses.
import { selfAndDescendants } from "../driver/tree.ts";
import { startAppium } from "../support/appium.ts";
import { ANDROID } from "../support/apps.ts";
import { readSource } from "./saved_source.ts";

/**
 * A missing class or method in the stand-ins looks like any other server error, but is not a verdict on the locator.
 */
const MISSING_STAND_IN = /NoClassDefFound|NoSuchMethodError|NoSuchFieldError|IncompatibleClassChange|proxy command/;

export async function startOracle() {
  const appium = await startAppium({ realAndroid: true });
  const session = await appium.open(ANDROID);
  let nodeOf;

  /**
   * Shows a saved source, with the settings that it must have been captured under. Resolves to the server's own source
   * of that screen.
   */
  async function show(source) {
    const root = readSource(source);
    const nodes = selfAndDescendants(root);
    const isToast = ({ tag }) => tag === "android.widget.Toast";
    const settings = {
      enableMultiWindows: root.children.filter((window) => !isToast(window)).length > 1,
      allowInvisibleElements: nodes.some(({ attrs }) => attrs.displayed === "false"),
    };
    await session.post("/appium/settings", { settings });
    const nodeIds = await session.execute("mobile: showSource", { source });
    // A WebDriver element id ends in the node's id, except that a toast gets a random id.
    nodeOf = (id) => nodeIds.indexOf(parseInt(id.slice(-12), 16)) + 1 || nodes.findIndex(isToast);
    return await session.get("/source");
  }

  /** Resolves to { nodes } or { error }. */
  async function find({ using, value }) {
    try {
      return { nodes: (await session.findAll(using, value)).map(nodeOf) };
    } catch (failure) {
      if (!failure.error || MISSING_STAND_IN.test(failure.message)) throw failure;
      return { error: failure.message.replace(/^POST \S+ /, "") };
    }
  }

  return { show, find, [Symbol.asyncDispose]: appium[Symbol.asyncDispose] };
}
