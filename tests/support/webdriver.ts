// A minimal WebDriver client, which stands in for the client in a user's test.

export function webDriverClient(url, { fetch = globalThis.fetch, ...fetchOptions } = {}) {
  /** Resolves to the reply's value. A failure throws, with the WebDriver `error` and HTTP `status` attached. */
  async function send(method, path, body = undefined) {
    const response = await fetch(url + path, {
      ...fetchOptions,
      method,
      headers: { "content-type": "application/json; charset=utf-8" },
      body: method === "POST" ? JSON.stringify(body ?? {}) : undefined,
    });
    const { value } = await response.json();
    if (response.ok) return value;
    const failure = new Error(`${method} ${path}: ${value.error}: ${value.message}`);
    throw Object.assign(failure, { error: value.error, status: response.status });
  }

  async function createSession(capabilities) {
    return (await send("POST", "/session", { capabilities: { alwaysMatch: capabilities } })).sessionId;
  }

  /** Shorthands for one session. Disposing of the result deletes the session, if it still exists. */
  function session(id) {
    const get = (path) => send("GET", `/session/${id}${path}`);
    const post = (path, body = {}) => send("POST", `/session/${id}${path}`, body);
    const elementId = (reference) => reference["element-6066-11e4-a52e-4f735466cecf"];
    const find = async (using, value) => elementId(await post("/element", { using, value }));
    const quit = () => send("DELETE", `/session/${id}`);
    return {
      id,
      get,
      post,
      find,
      findAll: async (using, value) => (await post("/elements", { using, value })).map(elementId),
      click: async (using, value) => await post(`/element/${await find(using, value)}/click`),
      type: async (using, value, text) => await post(`/element/${await find(using, value)}/value`, { text }),
      execute: (script, options = {}) => post("/execute/sync", { script, args: [options] }),
      quit,
      [Symbol.asyncDispose]: () => quit().catch(() => {}),
    };
  }

  const open = async (capabilities) => session(await createSession(capabilities));
  return { send, createSession, session, open };
}
