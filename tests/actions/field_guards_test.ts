// Text goes to the field that was meant, or nowhere.
import { assertEquals, assertMatch } from "../support/assert.ts";
import { android, ios, strip, widget, xcui } from "../support/screens.ts";
import { onMock } from "../support/tools.ts";

const KEYS = "POST ~/element/*/value";
const field = (id, attrs) => widget("EditText", { id, ...attrs });

/** The mock finds every element at the default position, so a wrong choice of field would reach the driver. */
async function assertTypingIsRefused(nodes, target, reason) {
  await using t = await onMock({ source: android(nodes) });
  t.mock.finds(strip());
  assertMatch(await t.fails("type_text", { target, text: "Ada" }), reason);
  assertEquals([...t.mock.seen("POST ~/element/*/clear"), ...t.mock.seen(KEYS)], []);
}

Deno.test("typing into a container of two fields is refused", async () => {
  const form = widget("LinearLayout", { id: "form", bounds: "[0,200][1080,500]" }, [
    field("first"),
    field("last", { y: 400 }),
  ]);
  await assertTypingIsRefused([form], "id=form", /not a text field/);
});

Deno.test("typing into a focused button is refused if the screen has a text field", async () => {
  const nodes = [widget("Button", { id: "send", focused: true }), field("name", { y: 400 })];
  await assertTypingIsRefused(nodes, "id=send", /not a text field/);
});

Deno.test("typing without a target is refused if two fields report the focus", async () => {
  const nodes = [field("first", { focused: true }), field("last", { focused: true, y: 400 })];
  await assertTypingIsRefused(nodes, undefined, /No text field has the focus/);
});

Deno.test("typing without a target is refused if a button has the focus", async () => {
  await assertTypingIsRefused([widget("Button", { id: "send", focused: true })], undefined, /No text field has/);
});

Deno.test("Android: a field is tapped before Enter is pressed, so that Enter does not go to another field", async () => {
  const source = android(field("search"), field("message", { focused: true, y: 400 }));
  await using t = await onMock({ source, routes: { "POST ~/execute/sync": null } });
  t.mock.finds(strip(), "search");
  await t.ok("type_text", { target: "id=search", text: "tents", submit: true });
  const posted = t.mock.requests.filter(({ method }) => method === "POST")
    .map(({ path }) => path.replace("/session/s1/", ""));
  assertEquals(posted, [
    "element",
    "element/search/click",
    "element/search/clear",
    "element/search/value",
    "execute/sync",
  ]);
});

Deno.test("iOS: a slider takes a value from 0 to 100%, and no other", async () => {
  const capabilities = { platformName: "iOS", automationName: "XCUITest" };
  await using t = await onMock({ source: ios(xcui("Slider", { name: "volume", value: "20%" })), capabilities });
  t.mock.finds({ x: 0, y: 100, width: 390, height: 44 });
  for (const text of ["101%", "50", "-0.1"]) {
    assertMatch(await t.fails("type_text", { target: "~volume", text }), /^Cannot set/);
  }
  await t.ok("type_text", { target: "~volume", text: "100%" });
  assertEquals(t.mock.seen(KEYS).map(({ body }) => body.text), ["1"]);
});
