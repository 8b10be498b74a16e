// Runs each tool against a server that fails: in each of several ways, at each request that the tool makes.
import { assert, assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { FAULTS, startApp, startFaultyProxy, UNCHECKED_RESPONSE_TEXT } from "../support/faults.ts";
import { tempFolder } from "../support/folder.ts";
import { startMock } from "../support/mock.ts";
import { startTools } from "../support/tools.ts";

const NEEDING_SERVER = [
  ["connect_to_session", {}],
  ["connect_to_session", { session_id: "s1" }],
  ["get_page_source", {}],
  ["find_elements", { target: "Zeppelin" }],
  ["suggest_locators", { target: "id=go" }],
  ["check_locators", { locators: ["id=go", "css=#go"] }],
  ["get_element_info", { target: "id=go" }],
  ["screenshot", {}],
  ["tap_element", { target: "id=go" }],
  ["type_text", { target: "id=field", text: "x" }],
  ["go_back", {}],
  ["scroll", {}],
  ["wait_for", { target: "id=go" }],
  ["control_device", { action: "press_key", value: "enter" }],
  ["gesture", { kind: "swipe", target: "id=go", direction: "left" }],
  ["gesture", { kind: "drag", target: "id=go", direction: "down" }],
  ["tap_element", { target: "id=go", at: "0.9,0.5" }],
  ["wait_for", { target: "id=n", state: "enabled", text: "n0" }],
  ["control_device", { action: "background_app", value: "1" }],
  ["control_device", { action: "set_location", value: "1,2" }],
  ["control_device", { action: "grant_permission", value: "camera" }],
  ["get_logs", { force: true }],
  ["control_device", { action: "restart_app", value: "com.demo" }],
  ["get_session_info", {}],
  ["save_screen", { name: "cart" }],
];
/** The calls above, and those that need no server. */
const CALLS = [...NEEDING_SERVER, ["audit_tests", {}], ["get_steps", {}], ["close_session", {}]];
/** A script counts as an action unless it is a getter, such as `mobile: getDeviceTime`. */
const ACTION = /^POST \S+\/(click|clear|value|back|sync) (?!\{"script":"mobile: get)/;

async function tryFault(fault, name, args, at) {
  await using mock = startApp();
  using faultyProxy = startFaultyProxy(mock);
  using folder = tempFolder({ "page.py": 'GO = (By.XPATH, "//*[")' });
  await using tools = startTools({ flags: { url: faultyProxy.url, record: folder.path, tests: folder.path } });
  await tools.ok("connect_to_session");
  Object.assign(faultyProxy, { requests: [], at, fault, clock: tools.clock });
  const { text, isError } = await tools.call(name, args);
  const { requests } = faultyProxy;
  Object.assign(faultyProxy, { requests: [], at: -1 });
  const where = `${name}, request ${at} of ${requests.join(", ")}:\n${text}`;
  assertNotMatch(where, UNCHECKED_RESPONSE_TEXT);
  assertMatch(where, /\nNext: /);
  const actions = requests.filter((request) => ACTION.test(request));
  assertEquals(actions, [...new Set(actions)], where);
  if (at === -1) assert(!isError, where);
  if (actions.length > 0) assertMatch(where, /\nEffect: |\nSession s1 has ended/);
  // Discovery skips a session that the server has reported as ended, so that session is asked for by its id.
  await tools.ok("connect_to_session", fault === FAULTS["loses the session"] ? { session_id: "s1" } : {});
  assertMatch(await tools.ok("get_page_source"), /Button id=go/);
  assertEquals(mock.seen("DELETE ~"), []);
  return requests.length;
}

const requestCounts = await Promise.all(CALLS.map(([name, args]) => tryFault(undefined, name, args, -1)));

for (const [title, fault] of Object.entries(FAULTS)) {
  Deno.test(`the server ${title}: one clear reply, no action repeated, and the next call works`, async () => {
    const cases = CALLS.flatMap(([name, args], i) =>
      Array.from({ length: requestCounts[i] }, (_, at) => [name, args, at])
    );
    while (cases.length > 0) await Promise.all(cases.splice(0, 25).map((each) => tryFault(fault, ...each)));
  });
}

Deno.test("a server that goes down fails every tool with the same error, and works again once it is back", async () => {
  const mock = startApp();
  using folder = tempFolder();
  await using tools = startTools({ flags: { url: mock.url, record: folder.path } });
  await tools.ok("connect_to_session");
  await mock.stop();
  for (const [name, args] of NEEDING_SERVER) {
    assertMatch(await tools.fails(name, args), /^The server is down.*\nNext: /);
  }
  await using _again = startMock({ port: mock.port });
  await tools.ok("get_page_source");
});

Deno.test("a session of ours whose deletion failed is deleted on exit", async () => {
  await using mock = startApp();
  using faultyProxy = startFaultyProxy(mock);
  const tools = startTools({ flags: { url: faultyProxy.url }, env: { MCP_APPIUM_CAPS: '{"platformName": "iOS"}' } });
  await tools.ok("connect_to_session", { create: true });
  const undo = mock.on("DELETE ~", new Response("Bad Gateway", { status: 502 }));
  await tools.fails("close_session");
  undo();
  await tools.close();
  assertEquals(mock.sessions.map(({ id }) => id), ["s1"]);
});
