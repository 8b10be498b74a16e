// One test for each rule that ranks suggestions, on the smallest screen that shows the rule.
import { suggest } from "../../lib/locator/suggest/suggest.ts";
import { printLocator } from "../../lib/locator/syntax/target.ts";
import { platformOfSession } from "../../lib/platform/mod.ts";
import { assertEquals } from "../support/assert.ts";
import { android, control, ios, viewOf, widget, windows, xcui } from "../support/screens.ts";

/** Marks the element whose locators a rule is about. */
const it = { it: true };
const text = (text, attrs = {}) => widget("TextView", { text, ...attrs });
const button = (attrs = {}) => widget("Button", attrs);
const field = (attrs = {}) => widget("EditText", attrs);
const box = (attrs, ...children) => widget("LinearLayout", attrs, ...children);
const card = (attrs, ...children) => widget("CardView", attrs, ...children);
const list = (attrs, ...rows) => widget("ListView", attrs, ...rows);
const filler = (count) => Array.from({ length: count }, () => widget("ImageView"));
const page = (body) => `<html><body>${body}</body></html>`;

/** Asserts all suggestions for the marked element, in order. Package names are left out, for shorter lines. */
function rule(name, source, expected, options = undefined) {
  Deno.test(name, () => {
    const { screen } = viewOf(source, options);
    const ranked = suggest(screen.elements.find(({ attrs }) => attrs.it), screen);
    const lines = ranked.map((each) => `${each.tier} ${printLocator(each)}`);
    assertEquals(
      lines.map((line) => line.replace(/com\.demo:id\/|android\.widget\.|new UiSelector\(\)/g, "")),
      expected,
    );
  });
}

rule(
  "an accessibility id beats an id, and both beat a label",
  android(button({ ...it, id: "pay", desc: "pay_now", text: "Pay" })),
  ["stable accessibility_id=pay_now", "stable id=pay", 'text uiautomator=.text("Pay")', 'text xpath=//*[@text="Pay"]'],
);

rule("an accessibility label beats a visible text", android(button({ ...it, text: "Pay", desc: "Pay the bill" })), [
  "text accessibility_id=Pay the bill",
  'text uiautomator=.text("Pay")',
  'text xpath=//*[@content-desc="Pay the bill"]',
]);

rule(
  "a label on two lines ranks below a label on one line",
  android(button({ ...it, text: "Pay\nnow", hint: "Settle" })),
  [
    'text xpath=//*[@hint="Settle"]',
    'text uiautomator=.textStartsWith("Pay")',
    'text uiautomator=".text(\\"Pay\\nnow\\")"',
  ],
);

rule(
  "a long label loses to a short one",
  android(
    button({ ...it, text: "Pay", desc: "Pay the whole bill with the card that you saved on your last visit here" }),
  ),
  [
    'text uiautomator=.text("Pay")',
    "text accessibility_id=Pay the whole bill with the card that you saved on your last visit here",
    'text xpath=//*[@text="Pay"]',
  ],
);

rule(
  "an icon glyph loses to words, and beats a generated id",
  android(button({ ...it, desc: "\ue800", text: "Pay", id: "b482913" })),
  [
    'text uiautomator=.text("Pay")',
    'text accessibility_id="\\ue800"',
    "text id=b482913",
    'text xpath=//*[@text="Pay"]',
  ],
);

rule(
  "a record's number beats a generated id, which beats an amount",
  android(button({ ...it, id: "b482913", desc: "$4.50", text: "#1001" })),
  [
    'text uiautomator=.text("#1001")',
    "text id=b482913",
    "text accessibility_id=$4.50",
    'text xpath=//*[@text="#1001"]',
  ],
);

rule("a plain label beats a record's number", android(button({ ...it, desc: "#1001", text: "Open" })), [
  'text uiautomator=.text("Open")',
  "text accessibility_id=#1001",
  'text xpath=//*[@text="Open"]',
]);

rule(
  "in a list a time is the row's data, and ranks between an amount and position",
  android(list({}, button({ ...it, desc: "07:30", text: "$4.50" }))),
  [
    'text uiautomator=.text("$4.50")',
    "text accessibility_id=07:30",
    'text xpath=//*[@text="$4.50"]',
    'position uiautomator=.className("Button")',
  ],
);

rule("outside a list a time ranks after position", android(text("Now"), text("07:30", { ...it, y: 900 })), [
  'position xpath=//*[@text="Now"]/following-sibling::TextView[1]',
  'position uiautomator=.className("TextView").instance(1)',
  'text uiautomator=.text("07:30")',
]);

rule("a field's content ranks after position", android(field({ ...it, text: "ann" }), field()), [
  'position uiautomator=.className("EditText").instance(0)',
  "position xpath=(//EditText)[1]",
  'text uiautomator=.text("ann")',
]);

rule("a numbered id is a position", android(button({ ...it, id: "row_3", text: "Go" })), [
  'text uiautomator=.text("Go")',
  'text xpath=//*[@text="Go"]',
  "position id=row_3",
]);

rule(
  "a plain number is a position in a list",
  windows(control("List", {}, control("ListItem", { ...it, AutomationId: "3", Name: "Tent" }))),
  ["text name=Tent", 'text xpath=//*[@Name="Tent"]', "position accessibility_id=3"],
);

rule("an id that the system sets is not stable", android(box({ ...it, id: "content", desc: "Main page" })), [
  "text accessibility_id=Main page",
  "text id=content",
  'text xpath=//*[@content-desc="Main page"]',
]);

rule(
  "a label that repeats the name ranks below another text",
  ios(
    xcui("Button", { ...it, name: "Pay", label: "Pay", placeholderValue: "Amount" }),
    xcui("Button", { name: "Pay", label: "Other" }),
  ),
  [
    'text predicate=placeholderValue == "Amount"',
    'text predicate=label == "Pay"',
    'text xpath=//*[@placeholderValue="Amount"]',
  ],
);

rule(
  "a shared label is narrowed by its id before its type",
  android(button({ ...it, id: "action", text: "Pay" }), button({ id: "action", text: "Help" }), text("Pay")),
  ['text uiautomator=.resourceId("action").text("Pay")', 'text xpath=//*[@resource-id="action" and @text="Pay"]'],
);

rule("a shared label is narrowed by its type before a flag", android(button({ ...it, text: "Pay" }), text("Pay")), [
  'text uiautomator=.className("Button").text("Pay")',
  'text xpath=//Button[@text="Pay"]',
]);

rule(
  "a flag such as clickable makes a label unique when the type does not",
  android(text("Pay", { ...it, clickable: true, hint: "Settle" }), text("Pay")),
  ['text xpath=//*[@hint="Settle"]', 'text xpath=//TextView[@text="Pay" and @clickable="true"]'],
);

rule(
  "an id that needs its type loses to one that does not",
  android(button({ ...it, id: "pay", desc: "pay_now" }), text("", { desc: "pay_now" })),
  [
    "stable id=pay",
    'stable uiautomator=.className("Button").description("pay_now")',
    'stable xpath=//*[@resource-id="pay"]',
  ],
);

rule(
  "a web text is narrowed by its tag alone where that is enough",
  page('<button it=1 name="go">Pay</button><button name="go">Help</button>'),
  ['text xpath=//button[normalize-space()="Pay"]'],
);

rule(
  "a label's static start beats the whole label, which contains a count",
  android(button({ ...it, text: "Inbox (3)", hint: "4 new" }), button()),
  [
    'text uiautomator=.textStartsWith("Inbox")',
    'text uiautomator=.text("Inbox (3)")',
    'text xpath=//*[@hint="4 new"]',
    'text xpath=//*[starts-with(@text, "Inbox")]',
  ],
);

rule("a static start needs three letters", android(button({ ...it, text: "Go (3)" })), [
  'text uiautomator=.text("Go (3)")',
  'text xpath=//*[@text="Go (3)"]',
  'position uiautomator=.className("Button")',
]);

rule(
  "an element with a unique label gets no ancestor locator that still needs the label",
  android(box({ id: "footer" }, button({ ...it, text: "Pay" }))),
  ['text uiautomator=.text("Pay")', 'text xpath=//*[@text="Pay"]'],
);

rule(
  "a type alone is stable for the input of a small field that has an id",
  android(box({ id: "email" }, field(it)), field()),
  [
    'stable xpath=//*[@resource-id="email"]//EditText',
  ],
);

rule("a type alone is a position in a large section", android(box({ id: "form" }, filler(12), field(it)), field()), [
  'position xpath=//*[@resource-id="form"]//EditText',
]);

rule(
  "a type alone is a position deep in a section",
  android(box({ id: "form" }, card({}, card({}, card({}, field(it))))), field()),
  ['position xpath=//*[@resource-id="form"]//EditText'],
);

rule(
  "a type alone is a position in a scrolling container",
  android(box({ id: "form", scrollable: true }, field(it)), field()),
  [
    'position xpath=//*[@resource-id="form"]//EditText',
  ],
);

rule(
  "an ancestor's id beats a nearer ancestor's label",
  android(
    box({ id: "yearly" }, card({ desc: "Best value" }, button({ ...it, id: "choose" }))),
    button({ id: "choose" }),
  ),
  ['stable xpath=//*[@resource-id="yearly"]//*[@resource-id="choose"]'],
);

rule(
  "an ancestor's label beats the row's when the element has no id",
  android(
    box({ desc: "Yearly plan" }, text("Best value"), button({ ...it, text: "Choose" })),
    box({}, button({ text: "Choose" })),
  ),
  [
    'text xpath=//*[@content-desc="Yearly plan"]//*[@text="Choose"]',
    'text xpath=//LinearLayout[.//*[@text="Best value"]]//*[@text="Choose"]',
    'text xpath=//*[@text="Best value"]/following-sibling::Button[1]',
  ],
);

rule(
  "a row's label beats an ancestor's when the element has an id",
  android(
    box({ desc: "Yearly plan" }, text("Best value"), button({ ...it, id: "choose" })),
    box({}, button({ id: "choose" })),
  ),
  [
    'text xpath=//LinearLayout[.//*[@text="Best value"]]//*[@resource-id="choose"]',
    'text xpath=//*[@content-desc="Yearly plan"]//*[@resource-id="choose"]',
    'text xpath=//*[@text="Best value"]/following-sibling::Button[1]',
  ],
);

rule(
  "a list is not used as the anchor for an id in its rows",
  android(list({ id: "cart" }, box({}, button({ ...it, id: "add" }))), button({ id: "add" })),
  ['position uiautomator=.resourceId("add").instance(0)', 'position xpath=(//*[@resource-id="add"])[1]'],
);

rule(
  "a row whose id is unique only within its section needs two anchors",
  android(["today", "later"].map((id) =>
    box(
      { id },
      ["first", "second"].map((row) =>
        card({ id: row }, button({ id: "go", ...id === "later" && row === "first" ? it : {} }))
      ),
    )
  )),
  ['stable xpath=//*[@resource-id="later"]//*[@resource-id="first"]//*[@resource-id="go"]'],
);

rule(
  "a control is found by an id inside it, then by a label inside it",
  android(card({ ...it, clickable: true }, widget("ImageView", { id: "gear" }), text("Settings")), card({})),
  ['stable xpath=//CardView[.//*[@resource-id="gear"]]', 'text xpath=//CardView[.//*[@text="Settings"]]'],
);

rule(
  "a large control is not found by an id inside it",
  android(card({ ...it, clickable: true }, filler(2), widget("ImageView", { id: "gear" }), text("Settings")), card({})),
  ['text xpath=//CardView[.//*[@text="Settings"]]'],
);

rule(
  "a row is found by its title, not by a button or a sentence before it",
  android(
    card(
      { ...it, clickable: true },
      button({ text: "Buy" }),
      text("Sleeps four people, and packs down very small indeed"),
      text("Tent"),
      text("Green", { desc: "In green" }),
    ),
    card({}),
  ),
  ['text xpath=//CardView[.//*[@text="Tent"]]'],
);

rule(
  "a row with no id is selected among the children of its list",
  android(list({ id: "cart" }, box({ ...it }, box({}, text("Tent"))), box({}, box({}, text("Lamp"))))),
  ['text xpath=//*[@resource-id="cart"]/*[.//*[@text="Tent"]]'],
);

rule(
  "a row with no id, in a container with no id, is reached by parent steps",
  android(box({}, box({ ...it }, text("Tent")), box({}, text("Lamp")))),
  ['text xpath=//*[@text="Tent"]/..'],
);

rule(
  "a row's title beats the price beside the control",
  android(list(
    {},
    ["Tent", "Lamp"].map((name, i) =>
      card({}, text(name), box({}, text(`$${i}.50`), button({ id: "add", ...i ? it : {} })))
    ),
  )),
  [
    'text xpath=//CardView[.//*[@text="Lamp"]]//*[@resource-id="add"]',
    'text xpath=//*[@text="$1.50"]/following-sibling::Button[1]',
  ],
);

rule(
  "the caption beside a control with no id beats its row's label",
  android(card({}, text("Wi-Fi"), widget("Switch", it)), card({}, text("Bluetooth"), widget("Switch"))),
  ['text xpath=//*[@text="Wi-Fi"]/following-sibling::Switch[1]', 'text xpath=//CardView[.//*[@text="Wi-Fi"]]//Switch'],
);

rule(
  "a form's first text loses to the field's caption",
  android(card({}, text("Welcome", { y: 0 }), text("Email", { y: 100 }), field(it)), field()),
  [
    'text xpath=//*[@text="Email"]/following-sibling::EditText[1]',
    'text xpath=//CardView[.//*[@text="Welcome"]]//EditText',
  ],
);

rule(
  "a caption on the control's line beats the one above",
  android(text("Options", { y: 100 }), widget("CheckBox", it), text("Remember me"), widget("CheckBox", { y: 900 })),
  [
    'text xpath=//CheckBox[following-sibling::*[1][@text="Remember me"]]',
    'text xpath=//*[@text="Options"]/following-sibling::CheckBox[1]',
  ],
);

rule(
  "of two captions on the control's line, the one before wins",
  android(text("Off"), widget("CheckBox", it), text("On"), widget("CheckBox", { y: 900 })),
  [
    'text xpath=//*[@text="Off"]/following-sibling::CheckBox[1]',
    'text xpath=//CheckBox[following-sibling::*[1][@text="On"]]',
  ],
);

rule(
  "a text far above a field is not its caption",
  android(text("Welcome", { y: 0 }), field({ ...it, y: 900 }), field({ y: 1000 })),
  [
    'position xpath=//*[@text="Welcome"]/following-sibling::EditText[1]',
    'position uiautomator=.className("EditText").instance(0)',
  ],
);

rule("a static caption beats a nearer amount", android(text("Tip"), text("$4.50"), field(it), field()), [
  'text xpath=//*[@text="Tip"]/following-sibling::EditText[1]',
]);

rule(
  "the nearer of two static captions wins",
  android(text("", { desc: "Your details" }), text("Email"), field(it), field()),
  ['text xpath=//*[@text="Email"]/following-sibling::EditText[1]'],
);

rule(
  "a repeated option is found by its section's heading, not its description",
  android(
    ["Front", "Rear"].flatMap((
      name,
    ) => [
      text(name),
      text(`${name} lights come on by themselves when it gets dark outside`),
      card({ clickable: true }, text("Off")),
      card({ clickable: true, ...name === "Rear" ? it : {} }, text("Auto")),
    ]),
  ),
  ['text xpath=//*[@text="Rear"]/following-sibling::CardView[.//*[@text="Auto"]]'],
);

rule(
  "a section's heading beats a caption",
  android(
    ["Front", "Rear"].flatMap((
      name,
    ) => [text(name, { y: 100 }), card({ clickable: true, ...name === "Rear" ? it : {} }, text("Auto"))]),
  ),
  [
    'text xpath=//*[@text="Rear"]/following-sibling::CardView[.//*[@text="Auto"]]',
    'text xpath=//*[@text="Rear"]/following-sibling::CardView[1]',
  ],
);

rule(
  "identical buttons are counted from their caption, or within their row",
  android(["Tent", "Lamp"].map((name, i) => card({}, text(name), button(), button(i ? it : {})))),
  [
    'position xpath=//*[@text="Lamp"]/following-sibling::Button[2]',
    'position xpath=(//CardView[.//*[@text="Lamp"]]//Button)[2]',
  ],
);

rule(
  "identical buttons are counted under the nearest id",
  android(button(), box({ id: "keys" }, button(), button(it))),
  [
    'position xpath=(//*[@resource-id="keys"]//Button)[2]',
  ],
);

rule(
  "buttons that share a label are counted among themselves",
  android(button(), box({ id: "keys" }, button({ text: "Go" }), button({ ...it, text: "Go" }))),
  ['position uiautomator=.text("Go").instance(1)', 'position xpath=(//*[@text="Go"])[2]'],
);

rule(
  "an obfuscated class name is not used",
  android(widget("android.support.v7.widget.ap", { ...it, clickable: true })),
  ['position xpath=//*[@clickable="true"]'],
);

rule("an only child is reached by a child step", android(box({ id: "frame" }, card(it, card({})))), [
  'stable xpath=//*[@resource-id="frame"]/CardView',
]);

rule(
  "NovaWindows counts child steps from the nearest id",
  windows(control("Pane", { AutomationId: "keys" }, control("Button"), control("Button", it))),
  ['position xpath=//*[@AutomationId="keys"]/Button[2]'],
  { platform: platformOfSession({ automationName: "NovaWindows" }) },
);

rule("the application itself has only its path", ios().replace(" type=", ' it="1" name="Shop" type='), [
  "position xpath=/XCUIElementTypeApplication",
]);

rule(
  "a static start loses to the row's label",
  android(list(
    {},
    ["Tent", "Lamp"].map((name, i) =>
      card({}, text(name), button({ id: "add", text: i ? "Remove (3)" : "Add", ...i ? it : {} }))
    ),
  )),
  [
    'text xpath=//CardView[.//*[@text="Lamp"]]//*[@resource-id="add"]',
    'text uiautomator=.textStartsWith("Remove")',
    'text uiautomator=.text("Remove (3)")',
  ],
);

rule(
  "a text inside a control beats its caption, and both beat a label that is a count",
  android(text("Mail"), card({ ...it, desc: "(3)" }, text("Unread")), card({})),
  [
    'text xpath=//CardView[.//*[@text="Unread"]]',
    'text xpath=//*[@text="Mail"]/following-sibling::CardView[1]',
    "text accessibility_id=(3)",
  ],
);

rule(
  "a long chain of parent steps is a position",
  android(
    box({}, text("Plan"), box(it, box({}, box({}, box({}, box({}, box({}, box({}, box({}, text("Yearly")))))))))),
    box({}),
  ),
  [
    'text xpath=//*[@text="Plan"]/following-sibling::LinearLayout[.//*[@text="Yearly"]]',
    'text xpath=//*[@text="Plan"]/following-sibling::LinearLayout[1]',
    'text xpath=//LinearLayout[.//*[@text="Plan"]]/LinearLayout',
    'position xpath=//*[@text="Yearly"]/../../../../../../../..',
  ],
);

rule(
  "a form's first text loses to a label around the field",
  android(
    card({ desc: "Sign-in form" }, box({}, text("Welcome", { y: 0 }), field({ ...it, id: "input", y: 900 }))),
    field({ id: "input" }),
  ),
  [
    'text xpath=//*[@content-desc="Sign-in form"]//*[@resource-id="input"]',
    'text xpath=//LinearLayout[.//*[@text="Welcome"]]//*[@resource-id="input"]',
  ],
);

rule(
  "a small caption may be more than four of its heights above the field",
  android(text("Email", { bounds: "[0,150][200,160]" }), field(it), field()),
  ['text xpath=//*[@text="Email"]/following-sibling::EditText[1]'],
);

rule("a numbered id beats counting", android(button({ ...it, id: "row_3" }), button()), [
  "position id=row_3",
  'position xpath=//*[@resource-id="row_3"]',
]);

rule(
  "the search for an ancestor's id stops after three labelled ancestors",
  android(
    box(
      { id: "plans" },
      card(
        { desc: "All plans" },
        card({ desc: "Paid plans" }, card({ desc: "Yearly plan" }, button({ ...it, id: "choose" }))),
      ),
    ),
    button({ id: "choose" }),
  ),
  ['text xpath=//*[@content-desc="Yearly plan"]//*[@resource-id="choose"]'],
);

rule("a record's number beats a date", android(button({ ...it, desc: "12 May", text: "#1001" })), [
  'text uiautomator=.text("#1001")',
  "text accessibility_id=12 May",
  'text xpath=//*[@text="#1001"]',
]);

rule(
  "a field's caption beats the text inside it",
  android(text("Town", { y: 100 }), widget("EditText", it, text("Where to?")), field()),
  ['text xpath=//*[@text="Town"]/following-sibling::EditText[1]', 'text xpath=//EditText[.//*[@text="Where to?"]]'],
);

rule(
  "the text inside a field beats a sentence above it",
  android(text("No towns yet.", { y: 100 }), widget("EditText", it, text("Where to?")), field()),
  [
    'text xpath=//EditText[.//*[@text="Where to?"]]',
    'text xpath=//*[@text="No towns yet."]/following-sibling::EditText[1]',
  ],
);

rule(
  "a caption is found beside the field's wrapper",
  android(text("Town", { y: 100 }), box({}, field(it)), box({}, field({ y: 900 }))),
  ['text xpath=//*[@text="Town"]/following-sibling::LinearLayout[1]//EditText'],
);

rule(
  "counting beats a very long chain of parent steps",
  android(box({}, box({ ...it, y: 900 }, box({}, box({}, box({}, box({}, box({}, box({}, text("Tent")))))))))),
  [
    'position uiautomator=.className("LinearLayout").instance(1)',
    'position xpath=//*[@text="Tent"]/../../../../../../..',
    "position xpath=(//LinearLayout)[2]",
  ],
);

rule("three parent steps beat counting", android(box({}, box(it, box({}, box({}, text("Tent")))))), [
  'position xpath=//*[@text="Tent"]/../../..',
  'position uiautomator=.className("LinearLayout").instance(1)',
]);

rule(
  "a low index beats a high one",
  android(
    text("Keys", { y: 0 }),
    Array.from({ length: 8 }, () => button({ y: 900 })),
    button({ text: "Go", y: 900 }),
    button({ ...it, text: "Go", y: 900 }),
  ),
  [
    'position uiautomator=.text("Go").instance(1)',
    'position xpath=//*[@text="Keys"]/following-sibling::Button[10]',
    'position xpath=(//*[@text="Go"])[2]',
  ],
);
