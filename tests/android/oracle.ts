// Asks the real server what a locator finds on a saved screen, in the node numbers of the product's JSON.
import { selfAndDescendants } from "../driver/tree.ts";
import { startAppium } from "../support/appium.ts";
import { ANDROID } from "../support/apps.ts";
import { readSource } from "./saved_source.ts";

/** The server reports a gap in the stand-ins like any other error, which must not pass for its verdict. */
const MISSING_STAND_IN = /NoClassDefFound|NoSuchMethodError|NoSuchFieldError|IncompatibleClassChange|proxy command/;

export async function startOracle() {
  const appium = await startAppium({ realAndroid: true });
  const session = await appium.open(ANDROID);
  let nodeOf;

  /** Sets what the test that saved the source must have set. Resolves to the server's own source of that screen. */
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
    // An element's id ends in its node's, but a toast's is random.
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
