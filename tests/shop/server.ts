// A small shop site on loopback, for the tests that drive a real browser.
import { PAGES } from "./pages.ts";

export function startShop() {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { pathname, origin } = new URL(request.url);
    if (request.method === "POST" && pathname === "/login") return Response.redirect(`${origin}/products`, 303);
    const page = PAGES[pathname];
    if (!page) return new Response("Not found", { status: 404 });
    return new Response(page, { headers: { "content-type": "text/html; charset=utf-8" } });
  });
  const stop = () => server.shutdown();
  return { url: `http://127.0.0.1:${server.addr.port}`, stop, [Symbol.asyncDispose]: stop };
}
