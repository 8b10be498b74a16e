// Shadow roots, frames, windows and pickers, in real Chromium behind real Appium 3.
import { suggest } from "../../lib/locator/suggest/suggest.ts";
import { parseTarget, printLocator } from "../../lib/locator/syntax/target.ts";
import { matchLocator } from "../../lib/locator/match/match.ts";
import { web } from "../../lib/platform/web/mod.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { addNestedPages } from "../shop/nested.ts";
import { startOrderSites } from "../shop/order.ts";
import { startAppium } from "../support/appium.ts";
import { assert, assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { chromiumCapabilities, needsBrowser } from "../support/chromium.ts";
import { startMcp } from "../support/mcp.ts";
import { startTools } from "../support/tools.ts";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** A proxy that lists the routes in `sent`. If `dropsReply` returns true for a request, its reply becomes a 502. */
function startRelay(url) {
  const relay = { sent: [], dropsReply: () => false };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url);
    const body = request.method === "POST" ? await request.text() : undefined;
    const route = pathname.replace(/^\/session\/[^/]+\//, "").replace(/^element\/[^/]+/, "element");
    relay.sent.push(route);
    const reply = await fetch(url + pathname, {
      method: request.method,
      body,
      headers: { "content-type": "application/json" },
    });
    const text = await reply.text();
    return relay.dropsReply(route) ? new Response("Bad gateway", { status: 502 }) : new Response(text, reply);
  });
  return Object.assign(relay, {
    url: `http://127.0.0.1:${server.addr.port}`,
    [Symbol.asyncDispose]: () => server.shutdown(),
  });
}

/** Runs every suggested locator in the browser, through its shadow roots. Each must find its element and no other. */
async function assertShadowLocatorsWork(session) {
  await session.execute(`
    let count = 0;
    const mark = (root) => root.querySelectorAll("*").forEach((each) => {
      each.setAttribute("mark", count++);
      if (each.shadowRoot) mark(each.shadowRoot);
    });
    mark(document);`);
  const parts = await session.post("/execute/sync", web.requests.fullSource.body);
  // Leave out the frames that would have to be entered.
  const screen = parseScreen(parts.filter((part) => typeof part === "string").join(""));
  const claims = [];
  for (const element of screen.elements) {
    const suggestions = suggest(element, screen);
    assert(suggestions.length > 0, element.tag);
    for (const each of suggestions) {
      assertEquals(await matchLocator(parseTarget(printLocator(each)).locator, screen), [element], printLocator(each));
      claims.push({ steps: [...each.via ?? [], each], mark: element.attrs.mark });
    }
  }
  const wrong = await session.execute(
    `
    const find = (root, { using, value }) => {
      if (using === "css selector") return [...root.querySelectorAll(value)];
      const found = root.evaluate(value, root, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
      return Array.from({ length: found.snapshotLength }, (_, i) => found.snapshotItem(i));
    };
    return arguments[0].filter(({ steps, mark }) => {
      let [root, found] = [document];
      for (const step of steps) {
        found = find(root, step);
        if (found.length !== 1) return true;
        root = found[0].shadowRoot;
      }
      return found[0].getAttribute("mark") !== mark;
    });`,
    claims,
  );
  assertEquals(wrong, []);
  assert(claims.some(({ steps }) => steps.length > 1));
}

Deno.test("the parts of a page, in a real browser", needsBrowser, async (t) => {
  await using appium = await startAppium();
  await using sites = await startOrderSites();
  await using session = await appium.open(chromiumCapabilities());
  await using relay = startRelay(appium.url);
  await using mcp = await startMcp({ args: ["--url", relay.url] });
  addNestedPages(sites.shop, sites.bank);
  await mcp.ok("connect_to_session");

  const tap = (target) => mcp.ok("tap_element", { target });
  const type = (target, text) => mcp.ok("type_text", { target, text });
  const control = (action, value = undefined) => mcp.ok("control_device", { action, value });
  const whereIsTheTest = () => session.execute("return document.title");
  const firstWindow = await session.get("/window");
  async function open(path, ...frames) {
    for (const handle of await session.get("/window/handles")) {
      if (handle === firstWindow) continue;
      await session.post("/window", { handle });
      await appium.send("DELETE", `/session/${session.id}/window`);
    }
    await session.post("/window", { handle: firstWindow });
    await session.post("/url", { url: sites.shop.url + path });
    for (const frame of frames) {
      await session.post("/frame", { id: { [ELEMENT]: await session.find("css selector", frame) } });
    }
  }

  await t.step("a Shoelace form with a payment frame and a new tab is filled and sent", async () => {
    await control("open_url", sites.shop.url);
    await mcp.ok("wait_for", { target: "Email" });
    assertMatch(
      await type("Email", "ada@shop.example"),
      /Read back: "ada@shop.example"[^]*"email"\] >shadow> css=#input/,
    );
    const texts = [await type("Password", "CANARY-41"), await type("PIN", "CANARY-42"), await tap("Show password")];
    assertMatch(await tap("I accept the terms"), /Effect: changed[^]* checked/);
    await tap("Send me news");
    await tap("name=colour");
    await tap("Blue");
    assertMatch(await type("Size", "Large"), /Read back: "Large"/);
    assertMatch(await type("Delivery day", "2027-01-15"), /Read back: "2027-01-15"/);
    assertMatch(await type("Tip", "75"), /Read back: "75"/);
    assertMatch(await type("Card number", "4242"), /Read back: "4242"[^]*css=#payment >frame> css=#number/);
    assertMatch(await tap("Use card"), /Appeared[^]*Card saved/);
    texts.push(
      await mcp.ok("get_page_source", { include_hidden: true }),
      await mcp.ok("get_page_source", { format: "raw", target: "css=form" }),
    );
    assertNotMatch(texts.join(), /CANARY/);

    await tap("Help");
    assertMatch(await mcp.fails("tap_element", { target: "Send order" }), /under the modal/);
    await tap("Thanks");
    assertMatch(await tap("Read the terms"), /Effect: changed\nA new tab or window opened, number 2/);
    assertMatch(
      await control("switch_window", "terms"),
      /^Warning: each call borrows.*\nNow in window 2: "Terms"[^]*Terms of sale/,
    );
    assertEquals(await whereIsTheTest(), "Order");
    assertMatch(await tap("Close"), /Effect: changed\nThe window closed/);

    await assertShadowLocatorsWork(session);
    assertMatch(await tap("Send order"), /Thank you/);
    assertEquals(sites.orders, [{
      email: "ada@shop.example",
      password: "CANARY-41",
      terms: "on",
      news: "on",
      colour: "blue",
      size: "l",
      day: "2027-01-15",
      tip: "75",
      card: "4242/CANARY-42",
    }]);
  });

  await t.step("nested frames and roots are read, masked, located and acted on", async () => {
    await open("/nested");
    const tree = await mcp.ok("get_page_source");
    assertMatch(tree, /Pay[^]*Deep[^]*First line[^]*Fruit[^]*Ripe today[^]*Leaf/);
    assertNotMatch(tree, /Untitled|Unslotted|Last line|Quince|not read/);
    assertEquals(tree.match(/value="••••"/g).length, 3);
    assertNotMatch(await mcp.ok("get_page_source", { format: "raw", target: "css=html" }), /CANARY/);
    assertMatch(
      await mcp.ok("check_locators", { locators: ["css=#same", "css=#deep"] }),
      /unique: css=#same[^]*missing: css=#deep\n +Cause: it matches inside a frame[^]*#near >frame> css=#inner >frame> css=#back >frame> css=#deep/,
    );
    for (const target of ["Leaf", "css=#list >shadow> css=#same"]) {
      assertMatch(await mcp.ok("suggest_locators", { target }), /confirmed with the driver/);
    }
    assertMatch(
      await mcp.ok("type_text", { target: "Deep", text: "down", submit: true }),
      /Read back: "down"[^]*Entered/,
    );
    assertMatch(await mcp.ok("type_text", { text: "again" }), /id=deep[^]*Read back: "again"/);
    assertMatch(await mcp.ok("tap_element", { target: "Double", gesture: "double" }), /Twice/);
    assertMatch(await tap("Ripe today"), /Eaten[^]*refuses a plain click/);
    assertMatch(await mcp.ok("tap_element", { target: "Leaf", at: "0.1,0.5" }), /Fallen/);
    assertMatch(await mcp.ok("scroll", { until: "Quince" }), /^Scrolled down \d/);
    assertMatch(await tap("Pay"), /^Tapped.*\n.*\nA dialog opened: "Pay\?"/);
    assertMatch(await control("accept_alert"), /Paid: true/);
    assertEquals(await whereIsTheTest(), "Nested");
    await assertShadowLocatorsWork(session);
  });

  await t.step("a scroll brings a frame into view, and then what is in it", async () => {
    await open("/low");
    assertMatch(await mcp.ok("scroll", { until: "Last line" }), /^Scrolled down[^]*Found/);
    assertMatch(await mcp.ok("scroll", { until: "First line" }), /^Scrolled up[^]*Found/);
  });

  await t.step("a test that is inside a frame is left there", async () => {
    await open("/nested", "#near");
    const held = await session.find("css selector", "#same");
    const calls = [
      [() => mcp.ok("get_page_source"), /has switched into a frame[^]*Deep/],
      [() => type("Deep", "x"), /Locator: \[stable\] css=#inner >frame> css=#back >frame> css=#deep/],
      [() => mcp.ok("tap_element", { target: "Double", gesture: "double" }), /Twice/],
      [() => mcp.fails("tap_element", { target: "Pay", at: "0.5,0.5" }), /Nothing was sent/],
      [async () => await tap("Pay") + await control("accept_alert"), /cannot return to its own frame[^]*Paid: true/],
      [() => tap("Pop up"), /A new tab or window opened[^]*Waiting/],
      [
        () => mcp.fails("control_device", { action: "switch_window", value: "3" }),
        /1: "Nested".*\(current\)\n.*2: "Values"/,
      ],
      [() => control("switch_window"), /Greet/],
      [async () => await tap("Ask") + await control("accept_alert"), /Sure: true/],
      [() => control("switch_window", "1"), /^Note: The session has switched[^]*Pop up/],
    ];
    for (const [call, expected] of calls) {
      assertMatch(await call(), expected);
      assertEquals(await whereIsTheTest(), "Near", String(call));
    }
    assertEquals(await session.get(`/element/${held}/text`), "Same");
  });

  await t.step("whichever reply is lost, or when the call is cancelled, the test keeps its frame", async () => {
    await open("/nested", "#near");
    await using tools = startTools({ flags: { url: relay.url } });
    await tools.ok("connect_to_session");
    const locate = (signal) => tools.call("suggest_locators", { target: "css=#inner >frame> css=#same" }, signal);
    relay.sent = [];
    await locate();
    const moves = relay.sent.flatMap((route, i) => route.startsWith("frame") ? [i + 1] : []);
    assert(moves.length >= 6, relay.sent.join());
    for (const isCancelled of [false, true]) {
      for (const move of moves) {
        const cancel = new AbortController();
        relay.sent = [];
        relay.dropsReply = () => relay.sent.length === move && (isCancelled ? void cancel.abort() : true);
        await locate(cancel.signal);
        assertEquals(await whereIsTheTest(), "Near", `${isCancelled} ${move}: ${relay.sent}`);
      }
    }
    relay.dropsReply = () => false;
  });

  await t.step("an action meant for a window that has closed is not sent to another window", async () => {
    await open("/values");
    const { handle } = await session.post("/window/new");
    await control("switch_window", handle);
    await open("/values");
    assertMatch(await mcp.fails("tap_element", { target: "Count" }), /has closed, so nothing was done/);
    assertNotMatch(await mcp.ok("get_page_source"), /Counted/);
    assertMatch(await mcp.fails("control_device", { action: "switch_window" }), /no other window/);
  });

  await t.step("a session that is attached only for reading is never switched to another frame or window", async () => {
    await open("/nested");
    await using tools = startTools({ flags: { url: relay.url } });
    relay.sent = [];
    assertMatch(await tools.ok("get_page_source"), /connect_to_session allows that[^]*was not read[^]*Pop up/);
    assertEquals(relay.sent.filter((route) => /^(frame|window)/.test(route)), []);
  });

  await t.step("a page with no frames costs no request for frames or windows", async () => {
    await open("/values");
    relay.sent = [];
    await mcp.ok("get_page_source");
    assertEquals(relay.sent, ["alert/text", "execute/sync"]);
    assertMatch(await tap("Large XL"), /Effect: changed[^]*value="Large XL"/);
    relay.sent = [];
    const start = performance.now();
    assertMatch(await tap("Count"), /Counted/);
    // After a slow tap, the windows are listed again in case it opened one. That can happen on a slow machine.
    if (performance.now() - start > 4000) relay.sent = relay.sent.filter((path) => path !== "window/handles");
    assertEquals([...new Set(relay.sent)], ["alert/text", "execute/sync", "element", "element/rect", "element/click"]);
  });

  await t.step("pickers take the value asked for, or are left as they were", async () => {
    await open("/values");
    const valueOf = (id) => session.execute(`return document.getElementById("${id}").value`);
    const values = {
      day: "2027-01-15",
      time: "13:45",
      moment: "2027-01-15T13:45",
      month: "2027-01",
      week: "2027-W03",
      tip: "75",
      tint: "#ff8800",
    };
    for (const [id, text] of Object.entries(values)) {
      assertMatch(await type(`id=${id}`, text), /Read back/);
      assertEquals(await valueOf(id), text);
    }
    assertMatch(await type("id=size", "large"), /Read back: "Large"/);
    assertMatch(await type("id=extras", "Ice, Mint"), /Read back: "Ice, Mint"/);
    assertEquals((await session.execute("return events")).slice(0, 2), ["input day", "change day"]);
    const refusals = [
      ["day", "15/01/2027", /form 2027-01-15/],
      ["day", "2027-02-30", /cannot hold/],
      ["tip", "77", /from 0 to 100, in steps of 5/],
      ["tip", "", /cannot hold/],
      ["tint", "orangey", /#ff8800/],
      ["size", "Huge", /only "Small", "Large XL", "Large"/],
      ["fixed", "2027-01-15", /read-only/],
    ];
    for (const [id, text, expected] of refusals) {
      const before = await valueOf(id);
      assertMatch(await mcp.fails("type_text", { target: `id=${id}`, text }), expected);
      assertEquals(await valueOf(id), before);
    }
    assertMatch(await type("id=day", ""), /Read back: ""/);
    assertMatch(
      await mcp.ok("type_text", { target: "id=time", text: "09:00", submit: true }),
      /pressed Enter\nRead back: "09:00"/,
    );
    assertMatch(await type("id=ask", "2027-01-15"), /A dialog opened: "That day\?"/);
    await control("accept_alert");
  });

  await t.step("a prompt gets its text, and a dialog with no field refuses one", async () => {
    await open("/values");
    for (const text of ["Ada", "OK"]) {
      await tap("Greet");
      assertMatch(await control("accept_alert", text), new RegExp(`Hello ${text}`));
    }
    await tap("Ask");
    assertMatch(await mcp.fails("control_device", { action: "accept_alert", value: "Cancel" }), /Effect: unchanged/);
    assertMatch(await control("accept_alert", "OK"), /Sure: true/);
  });
});
