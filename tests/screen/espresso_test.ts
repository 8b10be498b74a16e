import { matchLocator } from "../../lib/locator/match/match.ts";
import { suggest } from "../../lib/locator/suggest/suggest.ts";
import { platformOfSession } from "../../lib/platform/mod.ts";
import { assertEquals, assertRejects } from "../support/assert.ts";
import { having, treeOf, viewOf, widget, xml } from "../support/screens.ts";

const VIEWS = widget(
  "com.android.internal.policy.DecorView",
  { bounds: "[0,0][1080,2400]" },
  widget("TextView", { text: "Profile", hint: false, "view-tag": "Holder@1f2e", y: 100 }),
  widget("EditText", { text: "Name", hint: true, "resource-id": "app:id/name", y: 200 }),
  widget("EditText", { text: "Leeds", hint: false, "view-tag": "city", y: 300 }),
  widget("Button", { text: "OK", hint: false, "resource-id": "android:id/button1", y: 400 }),
);

const node = (type, id, attrs, ...children) =>
  xml(
    type,
    { class: type, bounds: `[0,${id * 100}][1080,${id * 100 + 90}]`, "resource-id": id, ...attrs },
    ...children,
  );
const COMPOSE = node(
  "ComposeNode",
  1,
  { bounds: "[0,0][1080,2400]" },
  node("EditableText", 2, { text: "ada", "view-tag": "user" }),
  node("Checkbox", 3, { clickable: true, checked: false, "content-desc": "Stay signed in" }),
  node("Text", 4, { text: "Welcome" }),
);

const printed = (view, value) =>
  suggest(having(view, value), view.screen).map(({ using, value }) => `${using}=${value}`);

Deno.test("Espresso's hint is a flag, and its ids are found under the app's real package", async () => {
  assertEquals(treeOf(VIEWS), [
    'e1 text="Profile"',
    'e2 EditText text="Name" id=name',
    'e3 EditText text="Leeds" view-tag=city',
    'e4 Button text="OK" id=android:id/button1',
  ]);
  const view = viewOf(VIEWS);
  assertEquals(printed(view, "Profile"), ['xpath=//*[@text="Profile"]']);
  assertEquals([printed(view, "Name")[0], printed(view, "Leeds")[0]], ["id=com.demo:id/name", "tag name=city"]);
  const counts = {
    "name": 1,
    "com.demo:id/name": 1,
    "app:id/name": 0,
    "org.other:id/name": 0,
    "android:id/button1": 1,
  };
  for (const [value, count] of Object.entries(counts)) {
    assertEquals((await matchLocator({ using: "id", value }, view.screen)).length, count, value);
  }
  await assertRejects(
    () => matchLocator({ using: "class name", value: "android.widget.TextView" }, view.screen),
    Error,
    "driver_only",
  );
});

Deno.test("a Compose node is located by its test tag, and never by its run-time number", async () => {
  assertEquals(treeOf(COMPOSE), [
    'e1 EditableText text="ada" view-tag=user',
    'e2 Checkbox desc="Stay signed in" unchecked',
    'e3 text="Welcome"',
  ]);
  const view = viewOf(COMPOSE, { platform: platformOfSession({ automationName: "Espresso" }) });
  assertEquals([printed(view, "ada")[0], having(view, "ada").editable], ["tag name=user", true]);
  assertEquals(printed(view, "Welcome"), ['xpath=//*[@text="Welcome"]']);
  await assertRejects(() => matchLocator({ using: "id", value: "4" }, view.screen), Error, "unsupported_strategy");
});
