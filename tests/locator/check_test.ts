import { UserError } from "../../lib/core/errors.ts";
import { checkAll, checkLocator } from "../../lib/locator/check.ts";
import { findTarget } from "../../lib/locator/target.ts";
import { wordCauses, wordNotes } from "../../lib/report/text/locators/cause.ts";
import { parseTarget } from "../../lib/locator/syntax/target.ts";
import { renderTree } from "../../lib/report/text/screen/tree.ts";
import { assertEquals, assertMatch, assertNotMatch, assertRejects } from "../support/assert.ts";
import { android, control, ios, productList, viewOf, widget, windows, xcui } from "../support/screens.ts";

const SHOP = viewOf(android(
  widget("Button", { id: "btn_submit", text: "Sign in" }),
  widget("TextView", { text: "Sign in" }),
  widget("ImageButton", { desc: "Add to wishlist" }),
  widget("Button", { "resource-id": "save_btn" }),
  widget("Button", { desc: "Total :  due" }),
  widget("Button", { id: "secret_door", displayed: false }),
  widget("TextView", { text: "Crème  brûlée" }),
  widget("EditText", { password: true, text: "CANARY-41" }),
  productList(["Tent", "Bike Light"]),
));

Deno.test("every accepted spelling of a locator means the same", () => {
  for (
    const text of [
      "accessibility_id=a=b",
      "accessibility id=a=b",
      "~a=b",
      'accessibility_id="a=b"',
      " ACCESSIBILITY_ID=a=b",
    ]
  ) {
    assertEquals(parseTarget(text).locator, { using: "accessibility id", value: "a=b" });
  }
  for (const text of ["class_chain=**/*", "-ios class chain=**/*", "-ios class chain:**/*", "**/*"]) {
    assertEquals(parseTarget(text).locator, { using: "-ios class chain", value: "**/*" });
  }
  assertEquals(parseTarget('(//a[@b="c"])[1]').locator.using, "xpath");
  assertEquals(["e12", "Sign in", "text=e12", "1 + 1=2"].map((text) => parseTarget(text).text ?? "ref"), [
    "ref",
    "Sign in",
    "e12",
    "1 + 1=2",
  ]);
});

Deno.test("each key=value that the tree prints is accepted back", async () => {
  const long = "Long ".repeat(40);
  const views = [
    SHOP,
    viewOf(
      ios(xcui("Button", { name: "OK", label: "OK" }), xcui("TextField", { name: "mail", label: "mail", value: long })),
    ),
    viewOf(windows(control("Button", { Name: 'Say "hi"', AutomationId: "hi" }))),
    viewOf('<html><body><input id=a name=b data-testid=c placeholder="D\ne"></body></html>'),
  ];
  for (const view of views) {
    for (const line of renderTree(view).lines) {
      const element = view.elementOf(line.trim().split(" ")[0]);
      for (const [pair] of line.matchAll(/[\w+-]+=("(\\.|[^"])*"…?|\S+)/g)) {
        if (pair.includes("••••")) continue;
        assertEquals(
          (await findTarget(pair, view, "anywhere")).matches.includes(element),
          true,
          `${pair} in ${line}`,
        );
      }
    }
  }
});

Deno.test("nothing is proposed when nothing is close, or when the row itself is absent", async () => {
  for (
    const locator of ["accessibility_id=zeppelin_button", "id=CANARY-42", '//*[.//*[@text="Kayak"]]/*[@text="Add"]']
  ) {
    const { verdict, closest, causes } = await checkLocator(locator, SHOP);
    assertEquals([verdict, closest], ["missing", []]);
    assertNotMatch(wordCauses(causes), /CANARY-41/);
  }
});

Deno.test("all five verdicts, in the order given", async () => {
  const scrolling = 'uiautomator=new UiScrollable(new UiSelector()).scrollIntoView(new UiSelector().text("x"))';
  const findings = await checkAll([
    "id=btn_submit",
    "id=add",
    "id=zzz",
    "xpath=//a[",
    "name=x",
    scrolling,
    "css=.x",
    "Wishlist",
  ], SHOP);
  assertEquals(findings.map(({ verdict }) => verdict), [
    "unique",
    "ambiguous",
    "missing",
    "invalid",
    "invalid",
    "unchecked",
    "unchecked",
    "missing",
  ]);
  assertEquals(findings.map(({ askDriver }) => askDriver?.using).filter(Boolean), ["css selector"]);
});

Deno.test("limits on locators are refused by name", async () => {
  assertMatch(wordCauses((await checkLocator(`id=${"x".repeat(10_000)}`, SHOP)).causes), /limit of 10000 characters/);
  await assertRejects(() => checkAll(Array(501).fill("id=x"), SHOP), UserError, "limit of 500");
});

Deno.test("text search prefers exact matches, and tolerates case, accents and spacing", async () => {
  const found = async (text, view = SHOP) =>
    (await findTarget(text, view, "anywhere")).matches.map(({ attrs }) => attrs.text);
  assertEquals(await found("creme brulee"), ["Crème  brûlée"]);
  assertEquals(await found("Add"), ["Add", "Add"]);
  assertEquals(await found("bike"), ["Bike Light"]);
  assertEquals(await found("CANARY"), []);
  const items = viewOf(
    android(widget("TextView", { text: "Item 40" }), widget("TextView", { text: "Item 4", displayed: false })),
  );
  assertEquals(await found("Item 4", items), ["Item 4"]);
});

Deno.test("each driver's plain strategies keep their own meaning", async () => {
  const nested = viewOf(android(widget("LinearLayout", { id: "x" }, widget("Button", { id: "x" }))));
  assertEquals((await checkLocator("id=x", nested)).matches.map(({ role }) => role), ["Button", "LinearLayout"]);
  assertEquals((await checkLocator("class_name=.Button", nested)).verdict, "unique");
  const apple = viewOf(ios(xcui("Button", { name: "pay", label: "Pay now" }), xcui("Other")));
  const verdicts = async (view, ...locators) => (await checkAll(locators, view)).map(({ verdict }) => verdict);
  assertEquals(await verdicts(apple, "id=pay", "name=pay", "~Pay now", "class_name=Button", "class_name=UIButton"), [
    "unique",
    "unique",
    "missing",
    "unique",
    "unique",
  ]);
  const desktop = viewOf(windows(control("Button", { AutomationId: "Save", ClassName: "Btn", RuntimeId: "4.2" })));
  assertEquals(await verdicts(desktop, "id=Save", "id=4.2", "class_name=Button", "tag_name=Button"), [
    "missing",
    "unique",
    "missing",
    "unique",
  ]);
});

Deno.test("guesses for the web and for iOS types are explained", async () => {
  const page = viewOf(
    '<html><body><input name=email><a href="/cart">Cart</a><button class="btn btn-primary">Go</button></body></html>',
  );
  const causeOf = async (locator) => wordCauses((await checkLocator(locator, page)).causes);
  assertMatch(await causeOf("css=button.btn-primry"), /^typo.* class is "btn-primary"/);
  assertMatch(await causeOf("css=input[name=emial]"), /^typo.* name is "email"/);
  assertMatch(await causeOf("css=a[href='/cart'] span"), /^no element here has the type span/);
  assertMatch(await causeOf("button[type=submit]"), /write css= before/);
  assertMatch(
    wordNotes((await checkLocator("class_name=UIButton", viewOf(ios(xcui("Other"))))).notes)[0],
    /no such type/,
  );
});

Deno.test("an action's text must be a label's whole or its first words", async () => {
  const view = viewOf(
    android(["Don't save", "Disconnected", "Add to cart", "Address"].map((text) => widget("Button", { text }))),
  );
  const found = async (text) => (await findTarget(text, view, "start")).matches.map(({ attrs }) => attrs.text);
  assertEquals([await found("Save"), await found("Connected"), await found("add")], [[], [], ["Add to cart"]]);
});
