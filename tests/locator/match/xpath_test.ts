import { wordNotes } from "../../../lib/report/text/locators/cause.ts";
import { assertEquals, assertMatch } from "../../support/assert.ts";
import { find, firstFailingStep, quirksOf } from "../../../lib/locator/match/xpath/find.ts";
import { ANDROID, assertionsFor, IOS, MAC, screenOf, WEB } from "./support.ts";

const android = screenOf(ANDROID);
const ios = screenOf(IOS);
const xpath2 = assertionsFor(find, android);
const xpath1 = assertionsFor(find, screenOf(ANDROID, "UiAutomator2", { enforceXPath1: true }));
const apple = assertionsFor(find, ios);

const listNotes = (query, screen) => wordNotes(quirksOf(query, screen));

Deno.test("Android paths include hierarchy, which never matches", () => {
  xpath2.finds("/hierarchy/android.widget.FrameLayout", "win");
  xpath2.finds("hierarchy/*", "win");
  xpath2.finds("/android.widget.FrameLayout", "");
  xpath2.finds("//hierarchy | /", "");
});

Deno.test("Android has only the attributes spelled with @, and class", () => {
  xpath2.finds("//*[attribute::text='Add']", "");
  xpath2.finds("//*[@text and attribute::text='Add']", "add1 add2");
  xpath2.finds("//*[attribute::class='android.widget.Button']", "add1 add2");
});

Deno.test("both Android engines agree on common XPath", () => {
  for (const engine of [xpath1, xpath2]) {
    engine.finds("//android.widget.TextView[1]", "light bag");
    engine.finds("(//android.widget.TextView)[last()]", "path");
    engine.finds("//*[@text='Bike Light']/../android.widget.Button", "add1");
    engine.finds("//*[@text='10']/ancestor::*[1]", "row1");
    engine.finds("//*[@text='Bike Light']/following-sibling::*[2]", "add1");
    engine.finds("(//*[@content-desc]/preceding-sibling::*)[last()]", "ten");
    engine.finds(`//*[@text=concat("it's ", '"big"')] | //*[@text="a\\b\n😀"]`, "bag path");
    engine.finds("//*[starts-with(@text,'O') and not(contains(normalize-space(@text),'ff'))]", "on");
  }
});

Deno.test("Android's default engine counts preceding axes from the far end", () => {
  xpath1.finds("//*[@content-desc]/preceding-sibling::*[1]", "ten");
  xpath2.finds("//*[@content-desc]/preceding-sibling::*[1]", "light");
  xpath2.finds("//*[@content-desc]/preceding-sibling::*[last()]", "ten");
  xpath2.finds("//*[@content-desc]/preceding-sibling::*[position()=2]", "ten");
  xpath1.finds("//*[@text='On']/preceding::android.widget.Button[1]", "add2");
  xpath2.finds("//*[@text='On']/preceding::android.widget.Button[1]", "add1");
  xpath2.finds("//android.widget.Button/preceding::*[1]", "row1 light");
  xpath2.finds("//*[@text='On']/preceding::*[last()]", "add2");
});

Deno.test("Android's default engine has XPath 2.0 types", () => {
  xpath1.finds("//*[contains(android.widget.TextView/@text,'Bike')]", "row1");
  xpath2.invalid("//*[contains(android.widget.TextView/@text,'Bike')]", "several nodes");
  xpath2.finds("//*[contains(android.widget.Button/@text,'Add')]", "row1 row2");
  xpath1.finds("//*[@text=10]", "ten");
  xpath2.invalid("//*[@text=10]", "Put the number in quotes");
  xpath2.invalid("//*[@resource-id][*[@text=10]]");
  xpath2.invalid("//*[@text='10' and @text=10]", "not numeric");
  xpath2.finds("//*[@index=11]", "add1");
  xpath2.invalid("//*[@text='Bike Light']/following-sibling::*[@text=10][1]");
  xpath2.finds("//*[@text='Bike Light']/following-sibling::*[1][@text=10]", "ten");
  xpath1.finds("//android.widget.Button[@index>'10']", "add1");
  xpath2.finds("//android.widget.Button[@index>'10']", "add1 add2");
  xpath1.finds("//*[@checked=true()]", "on off");
  xpath2.finds("//*[@checked=true()]", "on");
  xpath2.unchecked("//*[contains(@text, 10)]", "Passing a number");
  xpath2.finds("//*[string-length(@text)=5]", "path");
  xpath1.unchecked("//*[string-length(@text)=5]", "emoji");
});

Deno.test("XPath 2.0 functions and syntax depend on the engine", () => {
  xpath2.finds("//*[ends-with(@text,'Light')]", "light");
  xpath2.finds("//*[matches(@text,'^bike','i')]", "light");
  xpath2.finds("//*[lower-case(@text)='off']", "off");
  xpath2.finds(`//*[@text='it''s "big"']`, "bag");
  xpath1.invalid("//*[ends-with(@text,'Light')]", "At character 5: `ends-with()` is XPath 2.0");
  xpath1.invalid("//*[@text='it''s']", "concat()");
  for (const query of ["//*[@text eq 'a']", "//*[@text=('a','b')]", "//(a|b)", "//*[exists(@a)]", "//a except //b"]) {
    xpath2.unchecked(query);
    xpath1.invalid(query, "XPath 2.0");
  }
});

Deno.test("an XPath that was just run under one dialect is parsed again for another", () => {
  const query = "//*[ends-with(@text,'Light')]";
  xpath2.finds(query, "light");
  assertionsFor(find, screenOf(WEB)).invalid(query, "a browser has XPath 1.0");
  xpath2.finds(query, "light");
  xpath1.invalid(query, "XPath 2.0");
  xpath2.finds(query, "light");
});

Deno.test("queries that a driver rewrites are unchecked", () => {
  xpath2.unchecked('//a/*[@firstVisible="true"]', "rewrites");
  xpath2.unchecked('/*[@firstVisible="true"]', "rewrites");
  apple.unchecked('/*[@firstVisible = "true"]', "rewrites");
});

Deno.test("iOS has no AppiumAUT, and relative paths start at the application", () => {
  apple.finds("/XCUIElementTypeApplication/XCUIElementTypeSwitch", "switch");
  apple.finds("/AppiumAUT/XCUIElementTypeApplication", "");
  apple.finds("XCUIElementTypeTable", "table");
  apple.finds("//*[@bundleId]", "");
  apple.finds("//*[ends-with(@name,'fi')]", "switch");
  apple.unchecked("//*[@hittable='true']", "@hittable");
  apple.unchecked("//*[replace(@name,'a','b')='c']");
  apple.invalid("//*[exists(@name)]", "iOS has XPath 1.0");
  assertionsFor(find, screenOf(IOS, "XCUITest", { pageSourceExcludedAttributes: "placeholderValue" }))
    .unchecked("//*[@placeholderValue='a']");
});

Deno.test("Mac2 paths start below the application", () => {
  const mac = assertionsFor(find, screenOf(MAC));
  mac.finds("//*[@title='Notes']", "win");
  mac.finds("/XCUIElementTypeWindow/*[2]", "undo");
  mac.finds("/XCUIElementTypeApplication", "");
  mac.unchecked("//*[@title=1]", "may fail");
});

Deno.test("Windows paths include the root; NovaWindows is judged on its safe subset only", () => {
  const source = `<Window k="win" Name="Calc" AutomationId="" x="0"><Pane k="pane" Name="">
    <Button k="one" Name="One"/><Button k="two" Name="Two"/></Pane></Window>`;
  assertionsFor(find, screenOf(source, "Windows")).finds("//Window | //Button[2]", "win two");
  const nova = assertionsFor(find, screenOf(source, "NovaWindows"));
  nova.finds("/Window/Pane/Button[2]", "two");
  nova.finds("//Button[@Name='One']", "one");
  nova.finds("//Window", "");
  for (const query of ["//Button[2]", "(//Button)[1]", "//*[@x='0']", "//*[contains(@Name,'O')]", "//Button/.."]) {
    nova.unchecked(query, "partial");
  }
});

Deno.test("a web page has text nodes, tags in any case, and SVG by local name", () => {
  const web = assertionsFor(find, screenOf(WEB));
  web.finds("//H1[.='Hello big world'][@CLASS]", "h1");
  web.finds("//*[text()=' world']", "h1");
  web.finds("//p[text()='5']", "p");
  web.finds("//li", "one two three");
  web.finds("//circle", "");
  web.finds("//*[local-name()='circle']", "circle");
  web.invalid("//a/@href", "must select elements");
  web.invalid("//a/text()", "must select elements");
  web.invalid("//a[matches(., 'x')]", "a browser has XPath 1.0");
});

Deno.test("a syntax error says where and why", () => {
  apple.invalid("//*[@name='a'", "At character 14: expected `]`, found the end");
  apple.invalid("//*[@name='a]", "At character 11: this string has no closing '");
  apple.invalid("//*[@name=='a']", "single `=`");
  apple.invalid("//*[@a AND @b]", "lower case");
  apple.invalid("//*[@name=“a”]", "typographic quote");
  apple.invalid("//*[@name='it\\'s']", "no backslash escapes");
  apple.invalid("//*[startsWith(@name,'a')]", "Use starts-with()");
  apple.invalid("//*[contains(@name)]", "takes 2 arguments, not 1");
  apple.invalid("//*/sibling::a", "not an axis");
  apple.invalid("count(//*)", "gives a number");
  apple.invalid("", "At character 1");
  xpath2.invalid("//a.B$C", "`$` cannot be part of a tag");
});

Deno.test("notes are given for a driver's XPath quirks, and not for ordinary queries", () => {
  const notesText = (query, screen) => listNotes(query, screen).join("\n");
  assertEquals(listNotes("//*[@text='Add']/../*[1]", android), []);
  assertEquals(listNotes("//*[", android), []);
  assertMatch(notesText("//a/preceding-sibling::b[1]", android), /\[1\] is the farthest/);
  assertMatch(notesText("//a/following::b", android), /before 10\.2\.1/);
  assertMatch(notesText("/android.widget.FrameLayout", android), /starts with \/hierarchy/);
  assertMatch(notesText("//*[@index>'1']", android), /as strings/);
  assertMatch(notesText("//*[text()='Add']", android), /no text nodes/);
  assertMatch(notesText("/AppiumAUT/*", ios), /AppiumAUT is in the page source but not/);
  assertMatch(notesText("//*[matches(@name,'a')]", ios), /WebDriverAgent 13\.2/);
  assertMatch(notesText("//svg", screenOf(WEB)), /local-name/);
});

Deno.test("firstFailingStep returns the first step that selects nothing, and what the earlier steps select", () => {
  const failing = (query) => {
    const found = firstFailingStep(query, android);
    return found && [found.step, found.reached.map((element) => element.attrs.k).join(" ")];
  };
  const rows = "//android.widget.LinearLayout";
  assertEquals(failing(`${rows}/Button/x`), ["/Button", "row1 row2"]);
  assertEquals(failing(`${rows}//*[@text='a/b'][2]`), ["//*[@text='a/b'][2]", "row1 row2"]);
  assertEquals(failing(`(${rows})[3]/*`), ["[3]", "row1 row2"]);
  assertEquals(failing(`(${rows})[2]/x`), ["/x", "row2"]);
  assertEquals(failing(`(${rows}/x)[2]`), ["/x", "row1 row2"]);
  for (const query of [rows, "//x/y", "//x[1]", "//x | //y", "//["]) assertEquals(failing(query), undefined);
});
