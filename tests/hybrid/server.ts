// Serves the small apps in ./apps on loopback. Each is built from the real components of one UI library.
import { extname, join, normalize } from "node:path";
import { installServer } from "../support/install.ts";

/** Maps each app's name, which is also its folder in tests/servers, to its library's npm package. */
export const LIBRARIES = { ionic: "@ionic/core", framework7: "framework7", onsen: "onsenui" };

const CONTENT_TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

async function serveFile(path) {
  const headers = { "content-type": CONTENT_TYPES[extname(path)] ?? "application/octet-stream" };
  try {
    return new Response(await Deno.readFile(path), { headers });
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return new Response("Not found", { status: 404 });
    throw error;
  }
}

/**
 * Starts the named app on a free port. The app reports each thing that the user saves or confirms, and `events` lists
 * those reports since the page was last loaded. `GET /events` returns the same list.
 */
export async function startHybridApp(name) {
  if (!Object.hasOwn(LIBRARIES, name)) throw new Error(`The apps are: ${Object.keys(LIBRARIES).join(", ")}`);
  const library = join(await installServer(name), "node_modules", LIBRARIES[name]);
  const events = [];

  async function answer(request) {
    const { pathname } = new URL(request.url);
    if (pathname === "/") {
      events.length = 0;
      return await serveFile(join(import.meta.dirname, "apps", `${name}.html`));
    }
    if (pathname === "/report.js") return await serveFile(join(import.meta.dirname, "apps", "report.js"));
    if (pathname.startsWith("/library/")) {
      return await serveFile(join(library, normalize(pathname.slice("/library".length))));
    }
    if (pathname !== "/events") return new Response("Not found", { status: 404 });
    if (request.method === "POST") events.push(await request.json());
    return Response.json(events);
  }

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, answer);
  return { url: `http://127.0.0.1:${server.addr.port}`, events, [Symbol.asyncDispose]: () => server.shutdown() };
}
