// Runs lines of a WebdriverIO test on a new session. Its argument is the path of a JSON file: { url, capabilities, lines }.
import { remote } from "webdriverio";

const { url, capabilities, lines } = JSON.parse(Deno.readTextFileSync(Deno.args[0]));
const { hostname, port, pathname } = new URL(url);
const driver = await remote({
  hostname,
  port: Number(port),
  path: pathname,
  capabilities: { ...capabilities, "wdio:enforceWebDriverClassic": true },
  logLevel: "silent",
});
try {
  await new Function("driver", `return (async () => {\n${lines}\n})()`)(driver);
} finally {
  await driver.deleteSession();
}
Deno.exit(0);
