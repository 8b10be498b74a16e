// One page object for Android and iOS: which controls are paired, and what the tool and the command print.
import { startCall } from "../../lib/core/call.ts";
import { matchLocator } from "../../lib/locator/match/match.ts";
import { buildSharedPageObject } from "../../lib/locator/suggest/pairing.ts";
import { parseScreen } from "../../lib/screen/parse.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { fakeClock } from "../support/clock.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli } from "../support/mcp.ts";
import { android, ios, widget, xcui } from "../support/screens.ts";
import { startTools } from "../support/tools.ts";

/** Each node is [type, attributes], and gets a line of its own. */
const onAndroid = (...nodes) => android(nodes.map(([type, attrs], i) => widget(type, { y: 200 * i, ...attrs })));
const onIos = (...nodes) => ios(nodes.map(([type, attrs], i) => xcui(type, { y: 100 * i, ...attrs })));
const button = (text, id) => ["Button", { text, id }];
const iosButton = (label, name = label) => ["Button", { label, name }];

/** Returns each entry as "name: platforms", after checking that each of its locators finds one element. */
async function pair(androidSource, iosSource) {
  const screens = { android: parseScreen(androidSource), ios: parseScreen(iosSource) };
  using call = startCall(fakeClock(), 10_000);
  const entries = await buildSharedPageObject(screens, call);
  const summaries = [];
  for (const entry of entries) {
    const sides = ["android", "ios"].filter((side) => entry[side]);
    for (const side of entry.rows ? [] : sides) {
      assertEquals((await matchLocator(entry[side], screens[side])).length, 1);
    }
    summaries.push(`${entry.name}: ${entry.android === entry.ios ? "one locator" : entry.pairedBy ?? sides}`);
  }
  return summaries;
}

async function assertNothingPaired(androidSource, iosSource) {
  assertNotMatch((await pair(androidSource, iosSource)).join("\n"), /: (id|label|one locator)/);
}

Deno.test("controls are paired by test id in any spelling, or by label, and share a locator that serves both", async () => {
  const paired = await pair(
    onAndroid(["EditText", { desc: "user_name" }], button("Sign in", "login_btn"), button("HELP"), button("Exit")),
    onIos(
      iosButton("Help"),
      iosButton("Log in", "loginButton"),
      ["TextField", { name: "user_name" }],
      iosButton("Done"),
    ),
  );
  assertEquals(paired, [
    "userNameField: one locator",
    "signInButton: id",
    "helpButton: label",
    "exitButton: android",
    "doneButton: ios",
  ]);
});

Deno.test("a label that serves both platforms does not replace a stable id", async () => {
  const source = onAndroid(["Button", { id: "pay_now", desc: "Pay now" }]);
  assertEquals(await pair(source, onIos(iosButton("Pay now"))), ["payNowButton: label"]);
});

Deno.test("controls are not paired by position, by a similar label, or by a sign", async () => {
  await assertNothingPaired(
    onAndroid(button("Sign in"), button("+1"), ["EditText", {}], ["Switch", { text: "OFF", checkable: true }]),
    onIos(iosButton("Sign up"), iosButton("-1"), ["TextField", {}], ["Switch", { label: "off", value: "0" }]),
  );
});

Deno.test("a control is not paired if the other platform has two that it could be", async () => {
  const two = onIos(iosButton("Choose", "monthly_plan"), iosButton("Choose", "yearly_plan"));
  await assertNothingPaired(onAndroid(button("Choose")), two);
  await assertNothingPaired(
    onAndroid(button("Choose", "monthly_plan"), button("Choose", "yearly_plan")),
    onIos(iosButton("Choose")),
  );
});

Deno.test("a heading is not paired with a button, nor a field with a button of the same id", async () => {
  await assertNothingPaired(onAndroid(["TextView", { text: "Login" }]), onIos(iosButton("Login")));
  await assertNothingPaired(onAndroid(["EditText", { id: "search_box" }]), onIos(iosButton("Go", "search_box")));
});

Deno.test("controls are not paired when their ids and their labels point to different partners", async () => {
  await assertNothingPaired(
    onAndroid(button("Keep", "left_choice"), button("Delete", "right_choice")),
    onIos(iosButton("Delete", "left_choice"), iosButton("Keep", "right_choice")),
  );
});

Deno.test("a one-word id does not pair controls that have different labels", async () => {
  await assertNothingPaired(onAndroid(button("Save", "action")), onIos(iosButton("Delete", "action")));
});

const androidRows = (...titles) =>
  android(widget(
    "ListView",
    { bounds: "[0,0][1080,2000]" },
    titles.map((text, i) =>
      widget(
        "LinearLayout",
        { y: 200 * i },
        [["TextView", { text }], button("Add", "add_item")].map(([type, attrs]) =>
          widget(type, { y: 200 * i, ...attrs })
        ),
      )
    ),
  ));
const iosRows = (...titles) =>
  ios(xcui(
    "Table",
    { y: 0, height: 800 },
    titles.map((label, i) =>
      xcui(
        "Cell",
        { y: 100 * i },
        [["StaticText", { label, name: label }], iosButton("Add", "add_item")].map((
          [type, attrs],
        ) => xcui(type, { y: 100 * i, ...attrs })),
      )
    ),
  ));

Deno.test("the buttons of list rows are paired only if the rows are the same", async () => {
  const addButtons = async (...sources) => (await pair(...sources)).filter((each) => each.startsWith("add"));
  const unpaired = ["addItemButton: android", "addItemButton2: ios"];
  assertEquals(await addButtons(androidRows("Tent", "Lamp"), iosRows("Lamp", "Rope")), ["addItemButton: id"]);
  assertEquals(await addButtons(androidRows("Tent", "Lamp"), iosRows("Stove", "Rope")), unpaired);
  assertEquals(await addButtons(androidRows("Tent"), iosRows("Rope")), unpaired);
  assertEquals(await addButtons(androidRows("Tent", "Lamp"), iosRows("Tent")), unpaired);
});

const SCREENS = {
  "android.xml": onAndroid(["Button", { desc: "pay_now" }], button("Exit")),
  "ios-checkout.xml": onIos(iosButton("Pay", "pay_now")),
  "page.html": "<html><body><button>Pay</button></body></html>",
};

Deno.test("suggest_locators lists both platforms, and refuses a screen that is not of the other platform", async () => {
  using folder = tempFolder(SCREENS);
  await using tools = startTools({ flags: { screens: folder.path } });
  await tools.ok("connect_to_session", { saved: "android" });
  const reply = await tools.ok("suggest_locators", { with: "ios-checkout" });
  assertMatch(reply, /1 element on both platforms \(1 with one locator\), 1 on Android only, 0 on iOS only/);
  assertMatch(
    reply,
    /payNowButton \(same id\)\n {2}Both: \[stable\] accessibility_id=pay_now\nexitButton \(Android only\)/,
  );
  assertMatch(await tools.fails("suggest_locators", { with: "android" }), /these are Android and Android/);
  assertMatch(await tools.fails("suggest_locators", { with: "page" }), /these are Android and Web/);
  assertMatch(await tools.fails("suggest_locators", { with: "ios-checkout", target: "Exit" }), /takes no target/);
});

Deno.test("the locators command prints only the class to standard output", async () => {
  using folder = tempFolder(SCREENS);
  const [first, second] = ["android.xml", "ios-checkout.xml"].map((name) => `${folder.path}/${name}`);
  const { code, stdout, stderr } = await runCli(["locators", first, "--with", second, "--syntax", "ruby"]);
  assertEquals(code, 0, stderr);
  assertMatch(stdout, /^class CheckoutPage\n[^]*\nend\n$/);
  assertMatch(stderr, /1 on Android only/);
});
