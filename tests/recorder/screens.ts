// The screens of a small app for the mock server, and helpers that use the app as a test would.
import { canvas, png } from "../image/images.ts";
import { elementReference, webDriverError } from "../support/mock.ts";
import { android, productList, widget } from "../support/screens.ts";

export const id = (name) => `com.demo:id/${name}`;
export const button = (name, text, y, more = {}) => widget("Button", { id: name, text, y, ...more });
export const label = (name, text, y) => widget("TextView", { id: name, text, y });

export const checkout = (payId = "pay", ...more) =>
  android(
    label("title", "Checkout", 100),
    label("total", "Total: 12", 200),
    widget("CheckBox", { id: "gift", text: "Gift wrap", y: 300 }),
    button(payId, "Place order", 400),
    button("cancel", "Cancel", 500),
    ...more,
  );
export const receipt = () => android(label("title", "Thank you", 100), button("done", "Back to shop", 300));
export const catalogue = (...names) => android(productList(names));

export const PICTURE = png(canvas(108, 240));

/**
 * Makes the mock behave like an app that shows `source`. A find succeeds when the source contains the locator's id or
 * its quoted text. `taps` maps a locator to the source that appears after a tap on its element.
 */
export function simulateApp({ mock }, source, taps = {}) {
  mock.source = source;
  const isShown = ({ value }) => mock.source.includes(/"[^"]*"/.exec(value)?.[0] ?? `"${value}"`);
  const reference = ({ value }) => elementReference(new TextEncoder().encode(value).toHex());
  const locatorAt = (path) => new TextDecoder().decode(Uint8Array.fromHex(path.split("/")[4]));
  mock.on("POST ~/element", ({ body }) => isShown(body) ? reference(body) : webDriverError(404, "no such element"));
  mock.on("POST ~/elements", ({ body }) => isShown(body) ? [reference(body)] : []);
  mock.on("POST ~/element/*/click", ({ path }) => void (mock.source = taps[locatorAt(path)] ?? mock.source));
  mock.on("GET ~/element/*/text", ({ path }) => {
    return new RegExp(`resource-id="${locatorAt(path)}"[^>]*? text="([^"]*)"`).exec(mock.source)?.[1] ?? "";
  });
  mock.on("GET ~/screenshot", PICTURE.toBase64());
}

export const tap = (session, name) => session.click("id", id(name));
export const seek = (session, name) => session.find("id", id(name));
export const read = async (session, name) => await session.get(`/element/${await seek(session, name)}/text`);
