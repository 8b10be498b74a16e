// Runs the code that `locators --syntax` prints for awkward screens, with the real clients and a real Appium server.
import { readSuggestions } from "../device/conformance.ts";
import { readElements } from "../device/elements.ts";
import { needsAndroidServer, startAppium } from "../support/appium.ts";
import { ANDROID, IOS, WINDOWS, withOptions } from "../support/apps.ts";
import { assertEquals } from "../support/assert.ts";
import { chromiumCapabilities, needsBrowser } from "../support/chromium.ts";
import { tempFolder } from "../support/folder.ts";
import { androidSource, iosSource, webPage, windowsSource } from "./awkward_screens.ts";
import { CLIENTS } from "./generated_suites.ts";

async function generateFinds(appium, { capabilities, page, androidSource: source }, syntax) {
  await using session = await appium.open(capabilities);
  if (page) await session.post("/url", { url: page });
  if (source) await session.execute("mobile: showSource", { source });
  const elements = await readElements(session);
  const finds = [];
  for (const { node, locators } of await readSuggestions(appium.url, "--syntax", syntax)) {
    const { y } = await elements[node].rect();
    finds.push(...locators.map((locator) => ({ ...locator, y, node })));
  }
  return finds;
}

/** `describeSession` is called for each session, since a browser needs a port of its own. */
async function runInEachClient(t, appium, describeSession, strategies, clients = CLIENTS) {
  for (const [name, { syntax, needed, run, file, write }] of Object.entries(clients)) {
    await t.step({
      name,
      ...needed,
      async fn() {
        const session = { url: appium.url, ...describeSession() };
        const generated = await generateFinds(appium, describeSession(), syntax);
        assertEquals([...new Set(generated.map(({ using }) => using))].sort(), strategies);
        const finds = generated.filter(({ code }) => !code.startsWith("# "));
        const distinctNodes = (list) => new Set(list.map(({ node }) => node));
        assertEquals(distinctNodes(finds), distinctNodes(generated), "An element has no code that this client can run");
        // The suite must be able to fail: its last test expects the wrong element.
        const wrong = { ...finds[0], y: finds[0].y + 1 };
        using suite = tempFolder({ [file]: write([...finds, wrong], session.capabilities.platformName) });
        const { tests, output } = await run(suite.path, session);
        const failed = tests.filter(({ failure }) => failure !== undefined).map(({ name }) => Number(/\d+/.exec(name)));
        const report = failed.map((n) => finds[n]?.code).join("\n") + output.slice(-3000);
        assertEquals([tests.length, failed], [finds.length + 1, [finds.length]], report);
      },
    });
  }
}

const withSource = (capabilities, savedSource) => () => ({ capabilities: withOptions(capabilities, { savedSource }) });
const ANY_CLIENT = { ignore: Object.values(CLIENTS).every(({ needed }) => needed.ignore) };
const anyClientAnd = ({ ignore }) => ({ ignore: ignore || ANY_CLIENT.ignore });

Deno.test(
  "generated code finds its element on the real Android server",
  anyClientAnd(needsAndroidServer),
  async (t) => {
    await using appium = await startAppium({ realAndroid: true });
    const session = () => ({ capabilities: ANDROID, androidSource: androidSource() });
    await runInEachClient(t, appium, session, ["-android uiautomator", "accessibility id", "id", "xpath"]);
  },
);

Deno.test("generated code finds its element on iOS", ANY_CLIENT, async (t) => {
  await using appium = await startAppium();
  using folder = tempFolder();
  const strategies = ["-ios class chain", "-ios predicate string", "accessibility id", "xpath"];
  await runInEachClient(t, appium, withSource(IOS, folder.write("screen.xml", iosSource())), strategies);
});

Deno.test("generated code finds its element on Windows", ANY_CLIENT, async (t) => {
  await using appium = await startAppium();
  using folder = tempFolder();
  const { PageFactory: _hasNoWindowsAnnotation, ...clients } = CLIENTS;
  const session = withSource(WINDOWS, folder.write("screen.xml", windowsSource()));
  await runInEachClient(t, appium, session, ["accessibility id", "name", "xpath"], clients);
});

Deno.test("generated code finds its element in Chromium", anyClientAnd(needsBrowser), async (t) => {
  await using appium = await startAppium();
  const session = () => ({ capabilities: chromiumCapabilities(), page: webPage() });
  await runInEachClient(t, appium, session, ["css selector", "xpath"]);
});
