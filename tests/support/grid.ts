// A double of Selenium Grid 4, with one relay node in front of an Appium server. It was never compared with a real one.
// It knows only the sessions that were created through it, and has no Appium listing route.
import { Buffer } from "node:buffer";
import { createCertificate } from "./certificate.ts";
import { webDriverError } from "./mock.ts";
import { freePort } from "./ports.ts";
import { webDriverClient } from "./webdriver.ts";

const STEREOTYPE = { platformName: "ANY" };

/** `auth` is { user, key }. The Grid is not `ready` while all of its `slots` are taken. */
export function startGrid(appiumUrl, { auth = undefined, https = false, slots = 2 } = {}) {
  const sessions = new Map();
  const requests = [];
  // A node's own address is often out of the client's reach, so nothing answers at this one.
  const nodeUri = `http://127.0.0.1:${freePort()}`;
  const authorization = auth && `Basic ${Buffer.from(`${auth.user}:${auth.key}`).toString("base64")}`;

  function status() {
    const taken = [...sessions.values()];
    const ready = taken.length < slots;
    const slotAt = (_, index) => ({ stereotype: STEREOTYPE, session: taken[index] ?? null });
    const node = { id: "node-1", uri: nodeUri, availability: "UP", sessionTimeout: 300_000 };
    const nodes = [{ ...node, slots: Array.from({ length: slots }, slotAt) }];
    return Response.json({ value: { ready, message: `Selenium Grid ${ready ? "ready" : "not ready"}.`, nodes } });
  }

  function graphql() {
    const listed = [...sessions.values()].map(({ sessionId, capabilities, start }) => (
      { id: sessionId, capabilities: JSON.stringify(capabilities), startTime: start, nodeUri }
    ));
    return Response.json({ data: { sessionsInfo: { sessions: listed } } });
  }

  async function forward({ method, path, body }) {
    try {
      const response = await fetch(appiumUrl + path, { method, body, headers: { "content-type": "application/json" } });
      return { reply: await response.json(), status: response.status };
    } catch {
      return { reply: { value: { error: "unknown error", message: "Unable to reach the node" } }, status: 500 };
    }
  }

  async function create(request) {
    if (sessions.size >= slots) return webDriverError(500, "session not created", "New session request timed out");
    const { reply, status } = await forward(request);
    if (status === 200) {
      const { sessionId } = reply.value;
      // A relay merges what was asked with what came back, so a key can occur with and without its prefix.
      const capabilities = { ...JSON.parse(request.body).capabilities.alwaysMatch, ...reply.value.capabilities };
      const start = new Date().toISOString();
      sessions.set(sessionId, { sessionId, capabilities, stereotype: STEREOTYPE, start, uri: nodeUri });
      reply.value.capabilities = capabilities;
    }
    return Response.json(reply, { status });
  }

  async function route(request) {
    const { method, path } = request;
    if (method === "GET" && path === "/status") return status();
    if (method === "POST" && path === "/graphql") return graphql();
    if (method === "POST" && path === "/session") return await create(request);
    const [, id, command] = path.match(/^\/session\/([^/]+)(.*)$/) ?? [];
    if (!id) return webDriverError(404, "unknown command", `Unable to find handler for (${method}) ${path}`);
    if (!sessions.has(id)) return webDriverError(404, "invalid session id", `Unable to find session with ID: ${id}`);
    const forwarded = await forward(request);
    if (method === "DELETE" && !command) sessions.delete(id);
    return Response.json(forwarded.reply, { status: forwarded.status });
  }

  const tls = https ? createCertificate() : undefined;
  const caPath = tls && Deno.makeTempFileSync({ suffix: ".pem" });
  if (tls) Deno.writeTextFileSync(caPath, tls.cert);

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {}, ...tls }, async (incoming) => {
    const request = {
      method: incoming.method,
      path: new URL(incoming.url).pathname.replace(/^\/wd\/hub/, ""),
      body: await incoming.text() || undefined,
      authorized: !auth || incoming.headers.get("authorization") === authorization,
    };
    requests.push(request);
    if (request.authorized) return await route(request);
    return new Response(null, { status: 401, headers: { "www-authenticate": 'Basic realm="selenium-server"' } });
  });

  const url = `${https ? "https" : "http"}://127.0.0.1:${server.addr.port}`;
  const credentials = auth ? `${encodeURIComponent(auth.user)}:${encodeURIComponent(auth.key)}@` : "";
  const authUrl = url.replace("//", `//${credentials}`);
  const client = Deno.createHttpClient({ caCerts: tls ? [tls.cert] : [] });

  let stopped;
  async function shutDown() {
    client.close();
    await server.shutdown();
    if (caPath) await Deno.remove(caPath);
  }
  const stop = () => stopped ??= shutDown();

  return { url, authUrl, caPath, requests, ...webDriverClient(authUrl, { client }), stop, [Symbol.asyncDispose]: stop };
}
