// Each cause of a miss, with what is offered for it. Elements are named by their `k` attribute.
import * as fc from "fast-check";
import { checkLocator } from "../../lib/locator/check.ts";
import { printLocator } from "../../lib/locator/syntax/target.ts";
import { wordCauses } from "../../lib/report/text/locators/cause.ts";
import { assertEquals, assertMatch, assertNotMatch } from "../support/assert.ts";
import { androidSource } from "../support/mock.ts";
import { android, control, ios, viewOf, widget, windows, xcui } from "../support/screens.ts";
import { runs } from "../support/fuzz.ts";

const row = (name) =>
  widget("LinearLayout", { id: "row" }, [
    widget("TextView", { k: name, id: "name", text: name }),
    widget("Button", { k: `add ${name}`, id: "add", text: "Add" }),
  ]);
const SHOP = android(
  widget("Button", { k: "submit", id: "btn_submit", text: "Sign in", enabled: false }),
  widget("ImageButton", { k: "wish", desc: "Add to wishlist" }),
  widget("Button", { k: "save", "resource-id": "save_draft" }),
  widget("Button", { k: "door", id: "secret_door", displayed: false }),
  widget("EditText", { k: "pin", id: "pin", password: true, text: "CANARY-41" }),
  widget("ListView", { id: "list" }, ["Tent", "Bike Light"].map(row)),
);
const SETTINGS = ios(xcui(
  "Table",
  {},
  xcui("Cell", {}, [
    xcui("StaticText", { k: "code", name: "order_code", label: "Order 7731" }),
    xcui("Button", { k: "pay", name: "pay", label: "Pay now" }),
  ]),
));
const PAGE = `<html><body><form><p><input k="mail" name="email" id="mail"></p>
  <button k="go" class="btn btn-primary"> Go\n on </button></form></body></html>`;

const ALL = [];

/** `offer` is the repair's element, or the look-alikes' in parentheses. */
function explains(source, cases) {
  const view = viewOf(source);
  for (const [locator, kind, offer = "", corrected] of cases) {
    ALL.push([view, locator]);
    Deno.test(`${kind}: ${locator}`, async () => {
      const finding = await checkLocator(locator, view);
      const keys = finding.closest.map(({ attrs }) => attrs.k).join(", ");
      assertEquals(
        [
          finding.causes[0]?.kind,
          finding.repair || !keys ? keys : `(${keys})`,
          finding.corrected && printLocator(finding.corrected),
        ],
        [kind, offer, corrected],
      );
    });
  }
}

explains(SHOP, [
  ["~Sign in", "wrong_strategy", "submit"],
  ["id=Add to wishlist", "wrong_strategy", "wish", "accessibility_id=Add to wishlist"],
  ["id=BTN_SUBMIT", "wrong_case", "submit", "id=btn_submit"],
  ['id="\\tcom.demo:id/btn_submit"', "wrong_spacing", "submit", "id=com.demo:id/btn_submit"],
  ["id=com.demo.beta:id/btn_submit", "wrong_package", "submit", "id=com.demo:id/btn_submit"],
  ["id=save_draft", "bare_id", "save"],
  ["css=#save_draft", "bare_id", "save"],
  ["id=secret_door", "hidden", "(door)"],
  ["~Wishlist", "partial_value", "(wish)"],
  ["class_name=ImageButton", "wrong_type_name", "(wish)", "class_name=android.widget.ImageButton"],
  ["class_name=android.widget.Switch", "absent_type"],
  ['~//*[@text="Tent"]', "wrong_language", "Tent", 'xpath=//*[@text="Tent"]'],
  ["~~Add to wishlist", "wrong_language", "wish", "accessibility_id=Add to wishlist"],
  ["xpath=btn_submit", "wrong_language", "submit", "id=btn_submit"],
  ["//Button[9]", "wrong_type_name"],
  ["//*[@bounds='[0,0][5,5]']", "failing_clause"],
  [
    "/android.widget.FrameLayout/android.widget.ImageButton",
    "wrong_root",
    "(wish)",
    "xpath=/hierarchy/android.widget.FrameLayout/android.widget.ImageButton",
  ],
  ["~zeppelin", "absent"],
  ["//*[@text='%s']", "placeholder"],

  ["//*[@label='Add to wishlist']", "wrong_attribute", "wish", "xpath=//*[@content-desc='Add to wishlist']"],
  ["//*[text()='Tent']", "wrong_attribute", "Tent", "xpath=//*[@text='Tent']"],
  ["//*[contains(text(), 'Tent')]", "syntax", "Tent", "xpath=//*[contains(@text, 'Tent')]"],
  ["//*[contains(@text,'bike')]", "wrong_case", "Bike Light", "xpath=//*[contains(@text,'Bike')]"],
  ["//*[contains(@text,'wishlist')]", "wrong_attribute", "(wish)", "xpath=//*[contains(@content-desc,'wishlist')]"],
  [".//*[@text='tent']", "wrong_case", "Tent", "xpath=.//*[@text='Tent']"],
  [".//android.widget.Switch[@text='Zeppelin']", "absent"],
  [
    "//*[*[@text='bike light']]/*[@text='Add']",
    "wrong_case",
    "add Bike Light",
    "xpath=//*[*[@text='Bike Light']]/*[@text='Add']",
  ],
  ["//*[*[@text='Kayak']]/*[@text='Add']", "absent"],
  ["//*[@text='add']", "wrong_case", "(add Tent, add Bike Light)"],
  [
    "//*[@resource-id='a:id/list']//*[@resource-id='a:id/name' and @text='Tent']",
    "wrong_package",
    "Tent",
    "xpath=//*[@resource-id='com.demo:id/list']//*[@resource-id='com.demo:id/name' and @text='Tent']",
  ],
  ["//Button[@text='Sign in']", "wrong_type_name", "submit", "xpath=//android.widget.Button[@text='Sign in']"],
  [
    "//android.widget.TextView[@text='Sign in']",
    "wrong_type",
    "(submit)",
    "xpath=//android.widget.Button[@text='Sign in']",
  ],
  ["//*[@text='Sign in' and @enabled='true']", "failing_clause", "(submit)", "xpath=//*[@text='Sign in']"],
  ["//*[@text='Sign in'][@visible='true']", "unknown_attribute", "(submit)", "xpath=//*[@text='Sign in']"],
  ["//*[@text='Tent' and @content-desc='Add to wishlist']", "failing_clause"],
  ["(//*[@text='Add'])[0]", "index_zero", "(add Tent)", "xpath=(//*[@text='Add'])[1]"],
  ["//*[@text='Add'][2]", "index_per_parent", "(add Bike Light)", "xpath=(//*[@text='Add'])[2]"],
  ["(//*[@text='Tent'])[4]", "index_too_high", "(Tent)", "xpath=(//*[@text='Tent'])"],
  [
    "//android.widget.ListView/*[@text='Tent']",
    "not_a_child",
    "(Tent)",
    "xpath=//android.widget.ListView//*[@text='Tent']",
  ],
  ["//*[@text='Tent']/*[@text='Add']", "not_a_child", "(add Tent)", "xpath=//*[@text='Tent']/../*[@text='Add']"],
  ["//*[@text='Tent']/following-sibling::*/*", "failing_step"],
  [
    "//*[contains(@text,'Tent' or 'Kayak')]",
    "or_in_argument",
    "(Tent)",
    "xpath=//*[(contains(@text, 'Tent') or contains(@text, 'Kayak'))]",
  ],
  ["//*[@text=“Tent”]", "syntax", "Tent", 'xpath=//*[@text="Tent"]'],
  ["//*[@text='Tent'", "syntax", "(Tent)", "xpath=//*[@text='Tent']"],

  [
    'new UiSelector().text("Add to wishlist")',
    "wrong_attribute",
    "wish",
    'uiautomator=new UiSelector().description("Add to wishlist")',
  ],
  ['uiautomator=text("TENT")', "wrong_case", "Tent", 'uiautomator=text("Tent")'],
  [
    'new UiSelector().text("Sign in").enabled(true)',
    "failing_clause",
    "(submit)",
    'uiautomator=new UiSelector().text("Sign in")',
  ],
  ['new UiSelector().text("Add").instance(2)', "index_too_high", "(add Tent, add Bike Light)"],
  ['new UiSelector()\n  .text("Tent")', "syntax", "Tent", 'uiautomator=new UiSelector().text("Tent")'],
  ["new UiSelector().text('Tent')", "syntax", "Tent", 'uiautomator=new UiSelector().text("Tent")'],
]);

explains(SETTINGS, [
  ["/AppiumAUT/*/*/*/XCUIElementTypeButton", "wrong_root", "(pay)", "xpath=/*/*/*/XCUIElementTypeButton"],
  ['name CONTAINS "7731"', "wrong_attribute", "(code)", 'predicate=label CONTAINS "7731"'],
  ["predicate=text == 'Pay now'", "syntax", "pay", "predicate=label == 'Pay now'"],
  ["name == 'pay' AND isVisible == 1", "syntax", "(pay)", "predicate=name == 'pay'"],
  ["name == 'pay' AND enabled == 0", "failing_clause", "(pay)", "predicate=name == 'pay'"],
  ["label == 'Order 7732'", "wrong_number", "(code)", "predicate=label == 'Order 7731'"],
  ["//*[@name='pay' and @visible='1']", "wrong_flag", "pay", "xpath=//*[@name='pay' and @visible='true']"],
  [
    "**/XCUIElementTypeCell[$name == 'PAY'$]/XCUIElementTypeStaticText",
    "wrong_case",
    "code",
    "class_chain=**/XCUIElementTypeCell[$name == 'pay'$]/XCUIElementTypeStaticText",
  ],
  [
    "XCUIElementTypeButton[`name == 'pay'`]",
    "not_a_child",
    "(pay)",
    "class_chain=**/XCUIElementTypeButton[`name == 'pay'`]",
  ],
  [
    "**/XCUIElementTypeButton[`name == 'pay'`][2]",
    "index_too_high",
    "(pay)",
    "class_chain=**/XCUIElementTypeButton[`name == 'pay'`]",
  ],
]);

explains(PAGE, [
  ["css=button.btn-primry", "typo", "(go)", "css=button.btn-primary"],
  ["css=#email", "wrong_attribute", "mail", 'css=[name="email"]'],
  ["css=form > #mail", "not_a_child", "(mail)", "css=form #mail"],
  ["css=button#mail", "wrong_type", "(mail)", "css=input#mail"],
  ["css=#mail:disabled", "failing_clause", "(mail)", "css=#mail"],
  ["//button[text()='Go on']", "wrong_spacing", "go", "xpath=//button[normalize-space()='Go on']"],
  ["#mail", "css_as_text", "mail", "css=#mail"],
]);

explains(windows(control("Button", { k: "ok", Name: "OK" })), [
  ["//*[@Name='OK' and @IsEnabled='true']", "wrong_flag", "ok", "xpath=//*[@Name='OK' and @IsEnabled='True']"],
  ["class_name=Button", "wrong_strategy", "(ok)", "tag_name=Button"],
]);

// The screen is the cause.
const systemDialog = (...nodes) =>
  androidSource(widget("FrameLayout", { package: "android", bounds: "[60,800][1020,1600]" }, nodes));
explains(
  systemDialog(
    widget("TextView", { "package": "android", "resource-id": "android:id/title", "text": "Demo keeps stopping" }),
  ),
  [
    ["id=com.demo:id/pay", "other_app"],
    ["~Pay", "other_app"],
  ],
);
explains(android(widget("LinearLayout", { id: "parentPanel" }, widget("TextView", { text: "Rate us" }))), [[
  "id=pay",
  "dialog",
]]);
explains(android(widget("android.webkit.WebView", { scrollable: true })), [["id=coupon", "web_view"]]);
explains(android(widget("ListView", { scrollable: true }, row("Tent"))), [["//*[@text='Kayak']", "needs_scroll"]]);
explains('<html><body><div id="card"></div><iframe id="pay"></iframe></body></html>', [["css=#cardno", "frame"]]);
explains(
  ios(xcui("Other", { k: "row", accessible: true, name: "order_row", label: "Kayak Due Friday Cancel order" })),
  [
    ["~Cancel order", "merged_children"],
    ["label == 'Kayak'", "merged_children", "(row)"],
  ],
);
explains(android(widget("android.view.View", { k: "tab", clickable: true, desc: "Home\nTab 1 of 3" })), [[
  "~Home",
  "merged_children",
  "(tab)",
]]);

const nest = (types, core) => types.split(" ").reduceRight((inner, type) => widget(type, {}, inner), core);
const pathOf = (types) => `/hierarchy/${types.split(" ").map((type) => `android.widget.${type}`).join("/")}`;
explains(
  android(
    nest("LinearLayout CardView ScrollView LinearLayout", [
      widget("Button", { k: "first" }),
      widget("Button", { k: "second" }),
    ]),
  ),
  [
    [pathOf("FrameLayout LinearLayout ScrollView LinearLayout Button[2]"), "path_changed", "(second)"],
    [
      pathOf("FrameLayout LinearLayout CardView GridLayout ScrollView LinearLayout Button[1]"),
      "path_changed",
      "(first)",
    ],
    [pathOf("FrameLayout TabHost ListView TableRow Button[2]"), "failing_step"],
  ],
);

explains(androidSource(widget("FrameLayout") + widget("Toast", { k: "toast", text: "Draft saved" })), [
  ["class_name=android.widget.Toast", "toast", "(toast)"],
  ['new UiSelector().textContains("saved")', "toast", "(toast)"],
]);
explains(SHOP, [
  ['uiautomator=new UISelector().text("Tent")', "syntax", "Tent", 'uiautomator=new UiSelector().text("Tent")'],
  [
    '//*[@text="Sign in" and enabled="false"]',
    "missing_at",
    "submit",
    'xpath=//*[@text="Sign in" and @enabled="false"]',
  ],
  [
    '//*[@resource-id="com.demo:id/name"][contains(text, "Bike")]',
    "missing_at",
    "Bike Light",
    'xpath=//*[@resource-id="com.demo:id/name"][contains(@text, "Bike")]',
  ],
  ["~knopf_tent_x", "absent"],
  ["~zelt_tent", "similar_value", "(Tent)"],
]);
explains(windows(control("Group", {}, control("Button", { k: "ok", AutomationId: "ok" }))), [
  [
    '/Pane[@Name="Desktop 1"]/Window/Group/Button[@AutomationId="ok"]',
    "above_root",
    "(ok)",
    'xpath=/Window/Group/Button[@AutomationId="ok"]',
  ],
]);

// A frame is blamed only if something suggests that the element is inside it.
const LINKS = Array.from({ length: 11 }, (_, i) => `<a href="/${i}">Page ${i}</a>`).join("");
explains(`<html><body>${LINKS}<iframe id="advert"></iframe><iframe id="card_form"></iframe></body></html>`, [
  ["css=#newsletter", "absent"],
  ["css=#card_number", "frame"],
]);
// An app may have "launcher" in its name without being the phone's home screen.
const dialogOf = (app) => android(widget("LinearLayout", { id: "parentPanel" })).replaceAll("com.demo", app);
explains(dialogOf("org.tools.applauncher"), [["~Pay", "dialog"]]);
explains(dialogOf("com.sec.android.app.launcher"), [["~Pay", "other_app"]]);

Deno.test("a bare text beside `or` gets a note", async () => {
  assertEquals((await checkLocator("//*[@text='Tent' or 'Kayak']", viewOf(SHOP))).notes[0].quirk, "bare_text");
});

Deno.test("no edit of a query makes its diagnosis throw, and a corrected one finds the first of the closest", async () => {
  const edit = fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom("", "A", " ", "/", "[1]", "'", "*", ".", "@"));
  const property = fc.asyncProperty(
    fc.constantFrom(...ALL),
    fc.array(edit, { maxLength: 2 }),
    async ([view, locator], edits) => {
      const input = edits.reduce(
        (text, [at, cut, added]) => text.slice(0, at % text.length) + added + text.slice(at % text.length + cut),
        locator,
      );
      const { corrected, closest, causes } = await checkLocator(input, view);
      wordCauses(causes);
      if (corrected) {
        assertEquals((await checkLocator(printLocator(corrected), view)).matches.map(({ node }) => node), [
          closest[0].node,
        ]);
      }
    },
  );
  await fc.assert(property, runs(1000));
});

Deno.test("a diagnosis gives away nothing of a password", async () => {
  for (
    const locator of [
      "id=CANARY-42",
      "//*[contains(@text, 'canary')]",
      "//*[@resource-id='com.demo:id/pin'][@text='Tent']",
    ]
  ) {
    const { causes, corrected } = await checkLocator(locator, viewOf(SHOP));
    assertNotMatch(wordCauses(causes) + corrected?.value, /CANARY-41|'CANARY/);
  }
});

Deno.test("the docs list every cause code", async () => {
  const wording = await Deno.readTextFile(new URL("../../lib/report/text/locators/cause.ts", import.meta.url));
  const docs = await Deno.readTextFile(new URL("../../docs/locators.md", import.meta.url));
  const codes = [...wording.split("const CAUSES")[1].split("\n};")[0].matchAll(/^ {2}(\w+):/gm)].map(([, code]) =>
    code
  );
  assertMatch(codes.join(" "), /wrong_case.*needs_scroll/);
  assertEquals(codes.filter((code) => !docs.includes(`\`${code}\``)), []);
});
