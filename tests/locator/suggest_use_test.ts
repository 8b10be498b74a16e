// The first suggested locator should still match after the control is tapped or filled in.
import { matchLocator } from "../../lib/locator/match/match.ts";
import { bestLocator } from "../../lib/locator/suggest/suggest.ts";
import { printLocator } from "../../lib/locator/syntax/target.ts";
import { controlWithLocator } from "../../lib/report/text/locators/suggestion.ts";
import { targetOf } from "../../lib/screen/control.ts";
import { assertEquals } from "../support/assert.ts";
import { android, control, ios, viewOf, widget, windows, xcui } from "../support/screens.ts";

/** Marks the element under test. */
const it = { it: true };
const marked = ({ screen }) => targetOf(screen, screen.elements.find(({ attrs }) => attrs.it));
const text = (text, attrs = {}) => widget("TextView", { text, ...attrs });
const view = (attrs, ...children) => widget("android.view.View", attrs, ...children);
const named = (label) => ({ name: label, label });

function firstChoice(source) {
  const view = viewOf(source);
  const best = bestLocator(marked(view), view.screen);
  return `${best.tier} ${printLocator(best)}`.replace(
    /com\.demo:id\/|android\.\w+\.|new UiSelector\(\)|XCUIElementType/g,
    "",
  );
}

/** The first locator from each state of the screen must find the marked control in every state. */
function survives(name, screenOf, states, expected) {
  Deno.test(`the first locator still matches despite ${name}`, async () => {
    assertEquals(firstChoice(screenOf(states[0])), expected);
    const views = states.map((state) => viewOf(screenOf(state)));
    for (const before of views) {
      const best = bestLocator(marked(before), before.screen);
      for (const after of views) {
        const found = await matchLocator(best, after.screen);
        assertEquals(found.map(({ node }) => node), [marked(after).node], best.value);
      }
    }
  });
}

survives(
  "a value joined to the label",
  (value) => ios(xcui("StaticText", named("Units")), xcui("Button", { ...it, ...named(`Units, ${value}`) })),
  ["Metric", "Imperial"],
  'text predicate=type == "Button" AND name BEGINSWITH "Units"',
);

survives(
  "a value on the label's second line",
  (value) => android(widget("Button", { ...it, desc: `Language\n${value}` })),
  ["Welsh", "Dutch"],
  'text uiautomator=.descriptionStartsWith("Language")',
);

survives(
  "a value in the text inside the control",
  (value) => android(view({ ...it, clickable: true }, text(`Sort: ${value}`))),
  ["Newest", "Cheapest"],
  'text xpath=//View[.//*[starts-with(@text, "Sort")]]',
);

survives(
  "a slider's value in its caption",
  (value) =>
    ios(
      xcui("Cell", {}, xcui("Slider", { ...it, value }), xcui("StaticText", named(`Speed: ${value}`))),
      xcui("Cell", {}, xcui("Slider")),
    ),
  ["1.5", "2.0"],
  'text class_chain=**/Cell[$name BEGINSWITH "Speed"$]/**/Slider',
);

survives("a badge before the label", (badge) => ios(xcui("Image", { ...it, ...named(`${badge}Alerts\nTab 2 of 3`) })), [
  "4\n",
  "99+\n",
], 'text predicate=name CONTAINS "Alerts"');

survives(
  "a count after the label",
  (count) => android(widget("Button", { ...it, desc: `Open • ${count}` }), widget("Button", { desc: "Open settings" })),
  [1, 2],
  'text uiautomator=.descriptionStartsWith("Open •")',
);

survives(
  "a selection that is stated in the description",
  (selected) =>
    android(
      widget(
        "ListView",
        {},
        widget(
          "LinearLayout",
          { ...it, clickable: true },
          text("Gallois", { selected, desc: selected ? "Langue choisie Gallois" : undefined }),
        ),
      ),
    ),
  [true, false],
  'text xpath=//LinearLayout[.//*[@text="Gallois"]]',
);

survives(
  "a state that is part of the label",
  (checked) => android(widget("Switch", { ...it, checkable: true, checked, text: `Torch ${checked ? "ON" : "OFF"}` })),
  [true, false],
  'text uiautomator=.textStartsWith("Torch")',
);

survives(
  "a status between a title and its switch",
  (status) =>
    android(
      text("Equalizer", { bounds: "[0,200][400,300]" }),
      text(status, { bounds: "[700,200][880,300]" }),
      view({ ...it, checkable: true, clickable: true, bounds: "[900,200][1080,300]" }),
    ),
  ["Running", "Stopped"],
  'text xpath=//*[@text="Equalizer"]/following-sibling::View[1]',
);

survives(
  "a row's summary, when a heading repeats its title",
  (zone) => android(text("Zone"), widget("LinearLayout", { ...it, clickable: true }, text("Zone"), text(zone))),
  ["Lisbon", "Oslo"],
  'text xpath=//LinearLayout[.//*[@text="Zone"]]',
);

survives(
  "selecting a Compose tab, which then stops being clickable",
  (chosen) =>
    android(view(
      {},
      ["Feed", "Saved"].map((name) =>
        view(
          { ...name === "Saved" ? it : {}, focusable: true, selected: name === chosen, clickable: name !== chosen },
          text(name),
        )
      ),
    )),
  ["Feed", "Saved"],
  'text xpath=//View[@focusable="true"][.//*[@text="Saved"]]',
);

survives(
  "selecting a Compose option",
  (checked) =>
    android(
      view(
        {},
        view(
          { ...it, checkable: true, checked, clickable: !checked },
          text("Large"),
          widget("RadioButton", { clickable: false }),
        ),
      ),
    ),
  [false, true],
  'text xpath=//View[@checkable="true"][.//*[@text="Large"]]',
);

survives("a change of system icon", (name) => ios(xcui("Button", { ...it, name, label: "Keep" })), [
  "bookmark",
  "bookmark.fill",
], 'text predicate=label == "Keep"');

survives(
  "a new window handle",
  (AutomationId) => windows(control("Pane", { AutomationId: "search" }, control("Edit", { ...it, AutomationId }))),
  ["263412", "918274"],
  'stable xpath=//*[@AutomationId="search"]//Edit',
);

survives(
  "a placeholder, where the field has a caption",
  (inner) => android(text("Town", { y: 100 }), widget("EditText", it, inner)),
  [[text("Where to?")], []],
  'text xpath=//*[@text="Town"]/following-sibling::EditText[1]',
);

Deno.test("a sentence with a comma, a developer's dotted id and a time slot are matched whole", () => {
  assertEquals(
    firstChoice(ios(xcui("Button", { ...it, ...named("Yes, delete") }))),
    "text accessibility_id=Yes, delete",
  );
  assertEquals(
    firstChoice(ios(xcui("Button", { ...it, name: "calendar.button", label: "Dates" }))),
    "stable accessibility_id=calendar.button",
  );
  assertEquals(
    firstChoice(ios(xcui("Button", named("09:00")), xcui("Button", { ...it, ...named("09:30") }))),
    "text accessibility_id=09:30",
  );
});

Deno.test("an icon is left out of a label", () => {
  assertEquals(
    firstChoice(android(widget("Button", { ...it, text: "\ue801 New ticket" }))),
    'text uiautomator=.textContains("New ticket")',
  );
});

Deno.test("a row and its switch are located by the identifier of the row's title", () => {
  const title = xcui("StaticText", { name: "SOUNDS", label: "Sounds" });
  assertEquals(
    firstChoice(ios(xcui("Cell", { ...it, ...named("Sounds") }, title))),
    'stable class_chain=**/Cell[$name == "SOUNDS"$]',
  );
  assertEquals(
    firstChoice(ios(xcui("Cell", it, title, xcui("Switch", named("Sounds"))))),
    'stable class_chain=**/Cell[$name == "SOUNDS"$]/**/Switch',
  );
});

Deno.test("a checkbox takes the caption on its nearer side", () => {
  const at = (x, width) => ({ bounds: `[${x},200][${x + width},300]` });
  const source = android(
    widget("CheckBox", at(0, 80)),
    text("Tea", at(90, 100)),
    widget("CheckBox", { ...it, ...at(500, 80) }),
    text("Milk", at(590, 100)),
  );
  assertEquals(firstChoice(source), 'text xpath=//CheckBox[following-sibling::*[1][@text="Milk"]]');
});

Deno.test("a control with no id or label is counted from the nearest heading, or the nearest labelled control", () => {
  const option = (attrs = {}, ...inner) => view({ clickable: true, y: 900, ...attrs }, ...inner);
  const earlier = view({}, Array.from({ length: 9 }, () => option()));
  assertEquals(
    firstChoice(android(earlier, view({}, text("Seats"), option(), option(it)))),
    'position xpath=//*[@text="Seats"]/following-sibling::View[2]',
  );
  assertEquals(
    firstChoice(android(earlier, view({}, option({}, text("Doors")), option(), option(it)))),
    'position xpath=//View[@clickable="true"][.//*[@text="Doors"]]/following-sibling::View[2]',
  );
});

Deno.test("two parent steps from a text have the tier text, and three have the tier position", () => {
  const nested = (depth) => depth === 0 ? text("Tent") : view({}, nested(depth - 1));
  const tierAt = (depth) => firstChoice(android(view({}, view(it, nested(depth - 1))))).split(" ")[0];
  assertEquals([tierAt(2), tierAt(3)], ["text", "position"]);
});

Deno.test("the list of a whole screen says why an id is not trusted", () => {
  const view = viewOf(android(widget("Button", { ...it, id: "b482913", text: "Pay" })));
  assertEquals(controlWithLocator(view, marked(view)), [
    'e1 Button text="Pay" id=b482913',
    '  [text] uiautomator=new UiSelector().text("Pay")',
    "  Unreliable id: the id looks generated (a long number) and may change with the next build or run",
  ]);
});
