// A scriptable WebDriver server on loopback, for faults that a real server cannot be made to show on demand.

export const ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf";

const CAPABILITIES = {
  platformName: "Android",
  automationName: "UiAutomator2",
  udid: "emulator-5554",
  deviceName: "Pixel 8",
  appPackage: "com.demo",
};

/** Wraps nodes in the root that UiAutomator2 gives every source. */
export function androidSource(nodes) {
  return `<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\n` +
    `<hierarchy index="0" class="hierarchy" rotation="0" width="1080" height="2400">${nodes}</hierarchy>`;
}

const SOURCE = androidSource(
  `<android.widget.Button class="android.widget.Button" package="com.demo" text="OK" resource-id="com.demo:id/ok"` +
    ` clickable="true" enabled="true" displayed="true" bounds="[100,200][500,320]"/>`,
);

export function elementReference(id) {
  return { [ELEMENT_KEY]: id, ELEMENT: id };
}

export function webDriverError(status, error, message = error) {
  return Response.json({ value: { error, message, stacktrace: "" } }, { status });
}

/** A response that never comes. */
export function hang() {
  return new Promise(() => {});
}

function defaultRoutes(mock) {
  return {
    "GET /status": () => ({ ready: true, message: "Ready", build: { version: "3.9.0" } }),
    "GET /appium/sessions": () => mock.sessions,
    "POST /session": ({ body }) => {
      const asked = Object.entries(body.capabilities.alwaysMatch ?? {});
      const capabilities = Object.fromEntries(asked.map(([key, value]) => [key.replace(/^appium:/, ""), value]));
      const id = `new${mock.seen("POST /session").length}`;
      mock.sessions.push({ id, created: Date.now(), capabilities });
      return { sessionId: id, capabilities };
    },
    "DELETE ~": ({ session }) => void mock.sessions.splice(mock.sessions.indexOf(session), 1),
    "GET ~": ({ session }) => session.capabilities,
    "GET ~/appium/capabilities": ({ session }) => ({ capabilities: session.capabilities }),
    "GET ~/appium/settings": {},
    "GET ~/timeouts": { command: 60000, implicit: 0 },
    "GET ~/context": "NATIVE_APP",
    "GET ~/contexts": ["NATIVE_APP"],
    "GET ~/source": () => mock.source,
    "GET ~/window/rect": { x: 0, y: 0, width: 1080, height: 2400 },
    "GET ~/alert/text": webDriverError(404, "no such alert"),
    "POST ~/element": webDriverError(404, "no such element"),
    "POST ~/elements": [],
    "POST ~/element/*/click": null,
    "POST ~/element/*/clear": null,
    "POST ~/element/*/value": null,
    "POST ~/back": null,
  };
}

/** A route is "METHOD /path", where `~` stands for /session/<any id> and `*` for one segment. */
function matches(route, { method, path }) {
  const pattern = route.replace("~", "/session/*").replaceAll("*", "[^/]+");
  return new RegExp(`^${pattern}$`).test(`${method} ${path}`);
}

function parseBody(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text || undefined;
  }
}

/**
 * Starts the server. `routes` and `on` set the answer for a route, and the latest one set is used. An answer is a value
 * (sent as `{value}`), a Response, or a function, possibly async, that takes the request and returns one of those.
 */
export function startMock({ source = SOURCE, capabilities = CAPABILITIES, basePath = "", port = 0, routes = {} } = {}) {
  const overrides = [];
  const stopped = Promise.withResolvers();
  const abort = new AbortController();

  async function answer(request) {
    const sessionId = request.path.match(/^\/session\/([^/]+)/)?.[1];
    const session = mock.sessions.find(({ id }) => id === sessionId);
    const override = overrides.findLast(([route]) => matches(route, request));
    const found = override ?? defaults.find(([route]) => matches(route, request));
    if (!found) return unknownCommand();
    if (!override && sessionId && !session) {
      return webDriverError(404, "invalid session id", "A session is either terminated or not started");
    }
    const [, configured] = found;
    if (configured instanceof Response) return configured.clone();
    const value = typeof configured === "function" ? await configured({ ...request, session }) : configured;
    return value instanceof Response ? value : Response.json({ value: value ?? null });
  }

  const server = Deno.serve({ hostname: "127.0.0.1", port, signal: abort.signal, onListen() {} }, async (incoming) => {
    const { pathname } = new URL(incoming.url);
    const underBase = pathname.startsWith(`${basePath}/`);
    const request = {
      method: incoming.method,
      path: underBase ? pathname.slice(basePath.length) : pathname,
      headers: Object.fromEntries(incoming.headers),
      body: parseBody(await incoming.text()),
    };
    mock.requests.push(request);
    return underBase ? await Promise.race([answer(request), stopped.promise]) : unknownCommand();
  });

  const mock = {
    url: `http://127.0.0.1:${server.addr.port}${basePath}`,
    port: server.addr.port,
    source,
    sessions: [{ id: "s1", created: Date.now(), capabilities }],
    requests: [],
    /** Returns the requests received so far that match the route. */
    seen: (route) => mock.requests.filter((request) => matches(route, request)),
    /** Returns a function that removes this answer again. */
    on(route, configured) {
      const override = [route, configured];
      overrides.push(override);
      return () => void (overrides.includes(override) && overrides.splice(overrides.indexOf(override), 1));
    },
    /** Makes every find return one element, which has this rectangle. */
    finds(rect, id = "el1") {
      mock.on("POST ~/element", elementReference(id));
      mock.on("POST ~/elements", [elementReference(id)]);
      mock.on(`GET ~/element/${id}/rect`, rect);
    },
    async stop() {
      abort.abort();
      stopped.resolve(new Response(null, { status: 503 }));
      await server.finished;
    },
    [Symbol.asyncDispose]: () => mock.stop(),
  };
  const defaults = Object.entries(defaultRoutes(mock));
  overrides.push(...Object.entries(routes));
  return mock;
}

function unknownCommand() {
  return webDriverError(404, "unknown command", "The requested resource could not be found");
}
