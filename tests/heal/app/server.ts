// Serves the stand-in shop as UiAutomator2 would. Locators are matched with libxml2, and with nothing from lib/.
import { XmlDocument } from "libxml2-wasm";
import { PACKAGE, Shop } from "./shop.ts";

const ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf";
const ROW_HEIGHT = 120;
/** A PNG of one white pixel. */
const SCREENSHOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg==";
const SELECTOR_ATTRIBUTES = {
  resourceId: "resource-id",
  text: "text",
  description: "content-desc",
  className: "class",
};

export const CAPABILITIES = { platformName: "Android", automationName: "UiAutomator2", appPackage: PACKAGE };

class Refusal extends Error {
  constructor(error, status = 404) {
    super(error);
    this.status = status;
  }
}

const escape = (value) => String(value).replace(/[&<"]/g, (c) => `&#${c.charCodeAt(0)};`);

/** Returns the page source, and the views in document order. Each view has a handle that lasts while it is shown. */
function layOut(shop) {
  const root = shop.render();
  const views = [];
  const seen = new Map();
  let y = 0;
  function write(view) {
    const { type, key, id, children = [], onTap, ...own } = view;
    const name = `${shop.screen}-${key ?? type}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    const placed = { ...view, handle: `${name}-${seen.get(name)}` };
    views.push(placed);
    const top = y;
    const inner = children.map(write).join("");
    if (children.length === 0) y += ROW_HEIGHT;
    const tag = type.includes(".") ? type : `android.widget.${type}`;
    placed.attributes = {
      "class": tag,
      "package": root.package,
      "text": "",
      ...id && { "resource-id": `${PACKAGE}:id/${id}` },
      "clickable": onTap !== undefined,
      "enabled": true,
      "displayed": true,
      "bounds": `[0,${top}][1080,${view === root ? 2400 : y}]`,
      ...own,
    };
    const written = Object.entries(placed.attributes).map(([name, value]) => ` ${name}="${escape(value)}"`);
    return `<${tag}${written.join("")}>${inner}</${tag}>`;
  }
  return { source: `<hierarchy rotation="0" width="1080" height="2400">${write(root)}</hierarchy>`, views };
}

export function toXPath({ using, value }) {
  if (using === "xpath") return value;
  if (using === "id") return `.//*[@resource-id="${value.includes(":id/") ? "" : `${PACKAGE}:id/`}${value}"]`;
  if (using === "accessibility id") return `.//*[@content-desc="${value}"]`;
  if (using === "class name") return `.//*[@class="${value}"]`;
  const [, selector, instance] = /^(.*)\.instance\((\d+)\)$/.exec(value) ?? [];
  if (selector) return `(${toXPath({ using, value: selector })})[${Number(instance) + 1}]`;
  const calls = [...value.matchAll(/\.(\w+)\((.*?)\)(?=\.|$)/g)];
  if (using !== "-android uiautomator" || calls.some(([, name]) => !SELECTOR_ATTRIBUTES[name])) {
    throw new Refusal("invalid selector", 400);
  }
  return `.//*${calls.map(([, name, quoted]) => `[@${SELECTOR_ATTRIBUTES[name]}=${quoted}]`).join("")}`;
}

class AppSession {
  implicit = 0;

  constructor(switches) {
    this.shop = new Shop(switches);
  }

  view(handle) {
    const view = layOut(this.shop).views.find((each) => each.handle === handle);
    if (!view) throw new Refusal("stale element reference");
    return view;
  }

  #match(locator, parent) {
    const { source, views } = layOut(this.shop);
    using document = XmlDocument.fromString(source);
    const nodes = document.find("/hierarchy//*");
    const start = parent ? nodes[views.findIndex(({ handle }) => handle === parent)] : document.root;
    if (!start) throw new Refusal("stale element reference");
    return start.find(toXPath(locator))
      .map((found) => ({ [ELEMENT_KEY]: views[nodes.findIndex((node) => node.isSameNode(found))].handle }));
  }

  find(locator, parent) {
    this.shop.tick();
    if (this.implicit > 0 && this.#match(locator, parent).length === 0) this.shop.finishWaiting();
    return this.#match(locator, parent);
  }

  /** A tap on a text goes to the row that holds it. */
  tap(handle) {
    const { views } = layOut(this.shop);
    const index = views.indexOf(views.find((each) => each.handle === this.view(handle).handle));
    const holds = (view, i) => i === index || (view.children && index <= i + view.children.length);
    const target = views.slice(0, index + 1).findLast((view, i) => view.onTap && holds(view, i));
    if (target?.attributes.enabled) target.onTap();
  }

  answer(method, path, body) {
    const [, handle, command = path] = /^element\/([^/]+)\/(.+)$/.exec(path) ?? [];
    switch (`${method} ${command.replace(/^attribute\/.*/, "attribute")}`) {
      case "POST elements":
        return this.find(body, handle);
      case "POST element": {
        const [first] = this.find(body, handle);
        if (!first) throw new Refusal("no such element");
        return first;
      }
      case "POST click":
        return this.tap(handle);
      case "POST value":
        return void (this.shop.typed[this.view(handle).key] = body.text);
      case "GET text":
      case "GET displayed":
      case "GET enabled":
      case "GET attribute":
        return this.view(handle).attributes[command.replace("attribute/", "")];
      case "POST timeouts":
        return void (this.implicit = body.implicit);
      case "GET timeouts":
        return { implicit: this.implicit };
      case "GET source":
        return layOut(this.shop).source;
      case "GET screenshot":
        return SCREENSHOT;
      case "GET context":
        return "NATIVE_APP";
      case "GET appium/settings":
        return {};
      default:
        throw new Refusal("unknown command");
    }
  }
}

/** A session chooses its build with the capability `shop:switches`. `requests` lists each as "GET source" and so on. */
export function startShop() {
  const sessions = new Map();
  const requests = [];
  function answer(method, pathname, body) {
    if (pathname === "/session") {
      const asked = body.capabilities.alwaysMatch;
      const sessionId = crypto.randomUUID();
      sessions.set(sessionId, new AppSession(asked["shop:switches"] ?? []));
      return { sessionId, capabilities: CAPABILITIES };
    }
    const [, id, path] = /^\/session\/([^/]+)\/?(.*)$/.exec(pathname) ?? [];
    if (!sessions.has(id)) throw new Refusal(id ? "invalid session id" : "unknown command");
    requests.push(`${method} ${path}`);
    return method === "DELETE" ? void sessions.delete(id) : sessions.get(id).answer(method, path, body);
  }
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const body = JSON.parse(await request.text() || "{}");
    try {
      return Response.json({ value: answer(request.method, new URL(request.url).pathname, body) ?? null });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return Response.json({ value: { error: error.message, message: error.message } }, { status: error.status });
    }
  });
  return { url: `http://127.0.0.1:${server.addr.port}`, requests, [Symbol.asyncDispose]: () => server.shutdown() };
}
