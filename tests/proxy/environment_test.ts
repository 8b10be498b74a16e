import { proxyEnvironment, readUserProxies } from "../../lib/recorder/proxy/environment.ts";
import { chooseProxy } from "../../lib/recorder/proxy/user_proxy.ts";
import { assertEquals } from "../support/assert.ts";

const RECORDER = "http://127.0.0.1:5000";
const JAVA_HTTP = "-Dhttp.proxyHost=127.0.0.1 -Dhttp.proxyPort=5000";
const JAVA_OPTIONS = `${JAVA_HTTP} -Dhttp.nonProxyHosts=`;
const JAVA_CLIENT = "appium/10.1.1 (selenium/4.55.0 (java unix))";
const PYTHON_CLIENT = "appium/6.0.9 (selenium/4.51.0 (python linux))";

const proxyFor = (env, url, ...rest) => chooseProxy(readUserProxies(env), new URL(url), ...rest);

Deno.test("a command gets the recorder as its proxy for plain HTTP, and keeps its other variables", () => {
  assertEquals(proxyEnvironment(`${RECORDER}/wd/hub`, { PATH: "/bin" }), {
    PATH: "/bin",
    MCP_APPIUM_RECORDER_URL: `${RECORDER}/wd/hub`,
    http_proxy: RECORDER,
    HTTP_PROXY: RECORDER,
    JAVA_TOOL_OPTIONS: JAVA_OPTIONS,
  });
});

Deno.test("no host is exempt for the command, so the user's https proxy is replaced as well", () => {
  const env = { HTTPS_PROXY: "http://corp.test", Http_Proxy: "corp.test", NO_PROXY: "localhost", no_proxy: "*" };
  const { Http_Proxy, https_proxy, HTTPS_PROXY, NO_PROXY, no_proxy } = proxyEnvironment(RECORDER, env);
  assertEquals([Http_Proxy, https_proxy, HTTPS_PROXY, NO_PROXY, no_proxy], [RECORDER, RECORDER, RECORDER, "", ""]);
});

Deno.test("Java's options come after the user's, in each variable that would override them", () => {
  const env = { JAVA_TOOL_OPTIONS: "-Xmx1g", MAVEN_OPTS: "-Dhttps.proxyHost=corp.test", GRADLE_OPTS: "-Xmx2g" };
  const ours = `${JAVA_HTTP} -Dhttps.proxyHost=127.0.0.1 -Dhttps.proxyPort=5000 -Dhttp.nonProxyHosts=`;
  const { JAVA_TOOL_OPTIONS, MAVEN_OPTS, GRADLE_OPTS } = proxyEnvironment(RECORDER, env);
  assertEquals([JAVA_TOOL_OPTIONS, MAVEN_OPTS, GRADLE_OPTS], [`-Xmx1g ${ours}`, `${env.MAVEN_OPTS} ${ours}`, "-Xmx2g"]);
});

Deno.test("the user's proxy is read from the variables as clients read it", () => {
  const cases = [
    [{}, "http://shop.test", undefined],
    [{ HTTP_PROXY: "http://upper.test", http_proxy: "http://lower.test" }, "http://shop.test", "http://lower.test"],
    [{ HTTP_PROXY: " corp.test:3128 ", http_proxy: "" }, "http://shop.test", "http://corp.test:3128"],
    [{ HTTP_PROXY: "http://corp.test" }, "https://shop.test", undefined],
    [{ HTTPS_PROXY: "http://corp.test" }, "http://shop.test", undefined],
    [{ ALL_PROXY: "socks5://corp.test" }, "https://shop.test", "socks5://corp.test"],
    [{ HTTP_PROXY: "http://corp.test" }, "http://localhost:4723", undefined],
    [{ HTTP_PROXY: "http://corp.test" }, "http://0.0.0.0:4723", undefined],
    [{ HTTP_PROXY: "http://corp.test" }, "http://[::1]:4723", undefined],
  ];
  for (const [env, url, expected] of cases) assertEquals(proxyFor(env, url), expected, `${url} ${JSON.stringify(env)}`);
});

Deno.test("a tunnel goes through the user's https proxy, or else the http proxy", () => {
  const env = { HTTP_PROXY: "http://plain.test" };
  assertEquals(proxyFor(env, "http://shop.test:443", "", true), "http://plain.test");
  assertEquals(
    proxyFor({ ...env, HTTPS_PROXY: "http://tls.test" }, "http://shop.test:443", "", true),
    "http://tls.test",
  );
});

Deno.test("WebdriverIO's plain HTTP goes through the https proxy if there is no other", () => {
  assertEquals(proxyFor({ HTTPS_PROXY: "http://tls.test" }, "http://grid.test", "webdriver/10.1.0"), "http://tls.test");
});

Deno.test("each form of NO_PROXY exempts its hosts and no others", () => {
  const cases = [
    ["corp.test", ["corp.test", "grid.corp.test:4444", "CORP.test."], ["notcorp.test", "corp.test.shop.test"]],
    [" a.test, .Corp.Test ;", ["a.test", "corp.test", "grid.corp.test"], ["b.test"]],
    ["*.corp.test", ["grid.corp.test"], ["notcorp.test"]],
    ["grid.test:4444", ["grid.test:4444"], ["grid.test"]],
    ["http://grid.test/", ["grid.test"], ["shop.test"]],
    ["192.0.2.0/25", ["192.0.2.127"], ["192.0.2.128", "shop.test"]],
    ["192.0.2.1", ["192.0.2.1"], ["192.0.2.10"]],
    ["192.0.*", ["192.0.2.1"], ["198.51.100.1"]],
    ["2001:db8::/48,[2001:db8:1::1]:80", ["[2001:db8::5]", "[2001:db8:1::1]"], ["[2001:db8:1::2]", "32.1.13.184"]],
    ["*", ["shop.test"], []],
  ];
  for (const [NO_PROXY, exempt, others] of cases) {
    const isExempt = (host) => !proxyFor({ HTTP_PROXY: "http://proxy.test", NO_PROXY }, `http://${host}`);
    assertEquals([...exempt, ...others].filter(isExempt), exempt, NO_PROXY);
  }
});

Deno.test("Java's proxy is read from its options, with quotes, credentials and exempt hosts", () => {
  const env = {
    JAVA_TOOL_OPTIONS: `-Dhttp.proxyHost=old.test -Dhttp.proxyUser=me "-Dhttp.proxyPassword=a b@"`,
    MAVEN_OPTS: `-Dhttp.proxyHost=corp.test -Dhttp.proxyPort=3128 -Dhttp.nonProxyHosts='*.corp.test|grid.test'`,
  };
  assertEquals(proxyFor(env, "http://shop.test", JAVA_CLIENT), "http://me:a%20b%40@corp.test:3128");
  assertEquals(proxyFor(env, "http://grid.test", JAVA_CLIENT), undefined);
});

Deno.test("each client gets the proxy that it would have used", () => {
  const variables = { HTTP_PROXY: "http://variable.test" };
  const java = { JAVA_TOOL_OPTIONS: "-Dhttp.proxyHost=java.test" };
  const proxiesWith = (env) =>
    [JAVA_CLIENT, PYTHON_CLIENT, ""].map((agent) => proxyFor(env, "http://shop.test", agent));
  assertEquals(proxiesWith(variables), [undefined, "http://variable.test", "http://variable.test"]);
  assertEquals(proxiesWith(java), ["http://java.test:80", undefined, "http://java.test:80"]);
  assertEquals(proxiesWith({ ...variables, ...java }), [
    "http://java.test:80",
    "http://variable.test",
    "http://variable.test",
  ]);
});
