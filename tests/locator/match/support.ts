import { LocatorProblem } from "../../../lib/core/errors.ts";
import { platformOfSession } from "../../../lib/platform/mod.ts";
import { causeOf } from "../../../lib/locator/cause.ts";
import { wordCauses } from "../../../lib/report/text/locators/cause.ts";
import { parseScreen } from "../../../lib/screen/parse.ts";
import { assertEquals, assertStringIncludes, assertThrows } from "../../support/assert.ts";

// The engines read the clock after each batch of work. In these tests the clock advances only when it is read, so the
// engines' time limit becomes a limit on work, which is the same on every machine.
const MS_PER_BATCH = 4;
let now = 0;
performance.now = () => now += MS_PER_BATCH;

export function screenOf(source, automationName = undefined, settings = {}) {
  return parseScreen(source, {
    platform: automationName && platformOfSession({ automationName }),
    setup: { settings },
  });
}

/** Assertions for one engine on one screen. Elements are named by their `k` attribute. */
export function assertionsFor(find, screen) {
  const refuses = (kind) => (query, part = "") => {
    const problem = assertThrows(() => find(query, screen), LocatorProblem);
    assertStringIncludes(wordCauses([causeOf(problem)]), part);
    assertEquals(problem.kind, kind, `${query.slice(0, 80)} is ${problem.kind}: ${problem.message}`);
  };
  return {
    finds(query, expected) {
      const keys = find(query, screen).map((element) => element.attrs.k).join(" ");
      assertEquals(keys, expected, `${query} found "${keys}", not "${expected}"`);
    },
    invalid: refuses("invalid"),
    unchecked: refuses("unchecked"),
    costly: refuses("costly"),
  };
}

export function view(k, type, attrs = "", children = "") {
  const tag = `android.widget.${type}`;
  return `<${tag} k="${k}" class="${tag}" package="com.shop" ${attrs}>${children}</${tag}>`;
}

export function hierarchy(windows) {
  return `<hierarchy index="0" class="hierarchy" rotation="0" width="1080" height="2400">${windows}</hierarchy>`;
}

export const ANDROID = hierarchy(view(
  "win",
  "FrameLayout",
  'index="0" text=""',
  view(
    "row1",
    "LinearLayout",
    'index="0" text="" resource-id="com.shop:id/row"',
    view("light", "TextView", 'index="0" text="Bike Light"') +
      view("ten", "TextView", 'index="2" text="10"') +
      view("add1", "Button", 'index="11" text="Add" content-desc="Add light" clickable="true" long-clickable="true"'),
  ) + view(
    "row2",
    "LinearLayout",
    'index="1" text="" resource-id="com.shop:id/row"',
    view("bag", "TextView", `index="0" text="it's &quot;big&quot;"`) +
      view("path", "TextView", 'index="1" text="a\\b&#10;😀"') +
      view("add2", "Button", 'index="2" text="Add" resource-id="add" clickable="true"'),
  ) + view("on", "CheckBox", 'index="2" text="On" checked="true"') +
    view("off", "CheckBox", 'index="3" text="Off" checked="false"'),
));

export function xcui(k, type, attrs = "", children = "") {
  const tag = `XCUIElementType${type}`;
  const visible = attrs.includes("visible=") ? "" : 'visible="true"';
  return `<${tag} k="${k}" type="${tag}" enabled="true" ${visible} ${attrs}>${children}</${tag}>`;
}

export const IOS = `<AppiumAUT>${
  xcui(
    "app",
    "Application",
    'name="Shop" bundleId="com.shop" x="0" y="0" width="390" height="844"',
    xcui(
      "table",
      "Table",
      "",
      xcui(
        "cell1",
        "Cell",
        "",
        xcui("cafe", "StaticText", 'name="title" label="Café Crème"') +
          xcui("add1", "Button", 'name="add" label="Add" x="300" y="100" width="40" height="40"'),
      ) + xcui(
        "cell2",
        "Cell",
        "",
        xcui("odd", "StaticText", `name="title" label="it's &quot;$5&quot; \`a\\b\`"`) +
          xcui("add2", "Button", 'name="add" label="Add" visible="false" x="300" y="900" width="40" height="40"'),
      ),
    ) + xcui("switch", "Switch", 'name="wifi" value="1"'),
  )
}</AppiumAUT>`;

export const MAC = `<XCUIElementTypeApplication k="app" elementType="2" identifier="" title="Notes" enabled="true">
  <XCUIElementTypeWindow k="win" elementType="4" identifier="main" title="Notes" enabled="true">
    <XCUIElementTypeButton k="save" elementType="9" identifier="save" title="Save" enabled="true"/>
    <XCUIElementTypeButton k="undo" elementType="9" identifier="undo" title="Undo" enabled="false"/>
  </XCUIElementTypeWindow></XCUIElementTypeApplication>`;

export const WEB = `<html k="html"><head k="head"></head><body k="body">
  <h1 k="h1" id="1st" class="big Title">Hello <b k="b">big</b> world</h1>
  <ul k="ul"><li k="one" lang="en-GB">One</li><li k="two" class="on"><a k="a" href="/x.pdf">Two</a></li><li k="three"></li></ul>
  <p k="p">Total: <!-- -->5</p>
  <fieldset k="set" disabled><legend k="legend"><input k="free"></legend><input k="box" type="checkbox" checked></fieldset>
  <svg k="svg"><circle k="circle"></circle></svg><template k="template"><li k="inert">No</li></template>
</body></html>`;
