// One small screen for each driver, and the capabilities of its session.
import { android, control, ios, productList, widget, windows, xcui, xml } from "../support/screens.ts";

export const IOS = { platformName: "iOS", automationName: "XCUITest", bundleId: "com.demo" };
export const WINDOWS = { platformName: "Windows", automationName: "Windows" };
export const MAC = { platformName: "mac", automationName: "Mac2" };
export const WEB = { platformName: "linux", automationName: "Chromium", browserName: "chrome" };

export const SHOP = android(
  widget("ImageButton", { desc: "Open cart", y: 300 }),
  widget("TextView", { text: "Email", y: 400 }),
  widget("EditText", { y: 500 }),
  widget("EditText", { id: "pin", password: true, text: "4711", y: 600 }),
  widget("CheckBox", { "resource-id": "gift_wrap", "text": "Gift wrap", "checkable": true, "y": 700 }),
  widget("Button", { id: "btn_checkout", text: "Check out", enabled: false, y: 800 }),
  widget("TextView", { text: "Total (3)", displayed: false, y: 900 }),
  productList(["Tent", "Lamp"]),
);

export const SETTINGS = ios(
  xcui("NavigationBar", { name: "Settings" }, xcui("Button", { name: "Back", label: "Back", width: 80 })),
  xcui("Switch", { name: "wifi_switch", label: "Wi-Fi", value: 1, y: 200 }),
  xcui("Table", { y: 300, height: 500 }, [
    xcui("Cell", { y: 300 }, xcui("StaticText", { name: "General", label: "General", y: 300 })),
    xcui("Cell", { y: 2000 }, xcui("StaticText", { name: "Privacy", label: "Privacy", y: 2000 })),
  ]),
  xcui("WebView", { y: 800 }),
);

export const EDITOR = windows(
  control("Edit", { AutomationId: "name", RuntimeId: "42.1" }),
  control("CheckBox", { Name: "Wrap", RuntimeId: "42.2", y: 100 }),
  ...[3, 4].map((n) => control("Button", { Name: "Save", RuntimeId: `42.${n}`, y: n * 50 })),
);

export const FINDER = xml(
  "XCUIElementTypeApplication",
  { elementType: 2 },
  xml("XCUIElementTypeTextField", { identifier: "search", value: "ab", x: 0, y: 200, width: 1080, height: 100 }),
);

export const PAGE = `<html><body><h1>Sign in</h1><input name="mail" placeholder="Email"><iframe src="/pay"></iframe>` +
  `<button data-testid="sign-in" class="primary">Go</button><a href="/help">Help</a></body></html>`;
