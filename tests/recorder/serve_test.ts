import { encode } from "gpt-tokenizer";
import { assert, assertEquals, assertMatch, assertNotMatch, assertStringIncludes } from "../support/assert.ts";
import { createCertificate } from "../support/certificate.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli, startMcp } from "../support/mcp.ts";
import { androidSource, startMock } from "../support/mock.ts";
import { freePort } from "../support/ports.ts";
import { fromSource, spawn } from "../support/process.ts";
import { until } from "../support/time.ts";
import { webDriverClient } from "../support/webdriver.ts";
import { inSession } from "./on_disk.ts";
import { CAPABILITIES, miss } from "./support.ts";

Deno.test("get_test_failures is not listed by default, and stays within the token budget", async () => {
  await using plain = await startMcp();
  await using watching = await startMcp({ args: ["--watch", String(freePort()), "--read-only"] });
  const toolOf = async ({ client }) => (await client.listTools()).tools.find(({ name }) => name.includes("failures"));
  assertEquals(await toolOf(plain), undefined);
  assert(encode(JSON.stringify(await toolOf(watching))).length <= 100);
});

Deno.test("an index opens the record that was listed under it, even if a newer failure has arrived", async () => {
  await using mock = startMock();
  const port = freePort();
  await using mcp = await startMcp({ args: ["--url", mock.url, "--watch", String(port)] });
  async function fail(id) {
    await using session = await webDriverClient(`http://127.0.0.1:${port}`).open(CAPABILITIES);
    await miss(session, id);
  }
  await mcp.ok("get_test_failures");
  await fail("first");
  assertMatch(await mcp.ok("get_test_failures"), /\n1\. .*id=first/);
  await fail("second");
  for (const _ of [1, 2]) {
    assertMatch(await mcp.ok("get_test_failures", { index: 1 }), /lacks 1 newer record\.\n.*find id=first/);
  }
  assertMatch(await mcp.ok("get_test_failures", { index: 2 }), /find id=second/);
  await fail("third");
  assertMatch(await mcp.ok("get_test_failures", { index: 2 }), /find id=second/);
  assertMatch(await mcp.ok("get_test_failures"), /\n1\. .*id=third/);
});

Deno.test("with the port taken the server works, says why it is not recording, and recovers", async () => {
  await using mock = startMock();
  const blocker = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const { port } = blocker.addr;
  await using mcp = await startMcp({ args: ["--url", mock.url, "--watch", String(port)] });
  assertStringIncludes(await mcp.fails("get_test_failures"), `Not recording: port ${port} is taken`);
  assertStringIncludes(await mcp.ok("get_page_source"), 'text="OK"');
  const { code, stderr } = await runCli(["watch", String(port), "--url", mock.url]);
  assertEquals([code, stderr.includes("is taken")], [2, true]);
  blocker.close();
  // The recorder starts listening by itself, without any tool call.
  await until(() => webDriverClient(`http://127.0.0.1:${port}`).send("GET", "/status").catch(() => false));
  assertStringIncludes(await mcp.ok("get_test_failures"), `its server URL set to http://127.0.0.1:${port},`);
  assertStringIncludes(await mcp.fails("get_test_failures", { index: 1 }), "There is no record 1");
});

Deno.test("a paused test's failed find is shown, and its screen stays current until connect_to_session", async () => {
  const password = `<android.widget.EditText text="hunter2" password="true" bounds="[0,0][500,100]"/>`;
  await using mock = startMock({ source: androidSource(password) });
  mock.sessions = [];
  const port = freePort();
  await using mcp = await startMcp({ args: ["--url", mock.url, "--watch", String(port)] });
  await mcp.ok("get_test_failures");
  await miss(await webDriverClient(`http://127.0.0.1:${port}`).open(CAPABILITIES), "gone");
  assertStringIncludes(await mcp.ok("get_test_failures"), "1. Likely failure, not found: find id=gone\n");
  mock.source = androidSource(`<android.widget.Button text="Later" bounds="[0,0][500,100]"/>`);
  await mcp.ok("get_test_failures", { index: 1 });
  assertMatch(await mcp.ok("get_page_source", { format: "raw" }), /^Recorded screen .*not live[^]*text="••••"/);
  assertStringIncludes(await mcp.fails("go_back"), "It can only be read");
  await mcp.ok("connect_to_session");
  assertStringIncludes(await mcp.ok("get_page_source"), "Later");
  assertEquals(mcp.protocolErrors, []);
});

Deno.test("the server ends with its input, though a test's command is still open", async () => {
  await using mock = startMock({ routes: { "GET ~/source": () => new Promise(() => {}) } });
  const port = freePort();
  const server = spawn(fromSource("--url", mock.url, "--watch", String(port)));
  const client = webDriverClient(`http://127.0.0.1:${port}`);
  await until(() => client.send("GET", "/status").catch(() => false));
  const command = client.session("s1").get("/source").catch(() => "cut");
  await until(() => mock.seen("GET ~/source").length > 0);
  const { code, stdout } = await server.end();
  assertEquals([code, await command, stdout], [0, "cut", ""]);
});

Deno.test("watch prints each diagnosis for a CI log", { ignore: Deno.build.os === "windows" }, async () => {
  await using mock = startMock();
  mock.source = mock.source.replace("</hierarchy>", `<EditText resource-id="pin" text="hunter2" password="true"/>$&`);
  const port = freePort();
  await using watch = spawn(fromSource("watch", String(port), "--url", mock.url.replace("//", "//me:cloud-key@")));
  await until(() => watch.stderr().includes("\n"));
  const client = webDriverClient(`http://127.0.0.1:${port}`);
  await (await client.open(CAPABILITIES)).quit();
  mock.on("GET ~/element/*/text", "Cart: 2");
  await using asserting = await client.open(CAPABILITIES);
  await asserting.get("/element/e/text");
  await asserting.quit();
  const failed = await client.open(CAPABILITIES);
  await failed.post("/element/e/value", { text: "hunter2" });
  await miss(failed, "com.demo:id/OK");
  await failed.quit();
  const first = await watch.read("\n\n");
  assertMatch(first, /^Likely failure, not found: find id=com.demo:id\/OK\n[^]*\] id=com.demo:id\/ok\n/);
  // This test never quits, so its diagnosis comes at the stop.
  await miss(await client.open(CAPABILITIES), "PIN");
  const output = await watch.end("SIGTERM");
  assertEquals(output.code, 0);
  assertMatch(output.stdout, /find id=PIN\n[^]*"••••"/);
  assertStringIncludes(output.stderr, "Stopped after 4 sessions: 2 likely failures, 0 possibly expected.");
  assertNotMatch(first + output.stdout + output.stderr, /hunter2|cloud-key/);
});

Deno.test("a second server, whose port is taken, lists what the first wrote to their shared folder", async () => {
  using folder = tempFolder();
  await using mock = startMock();
  const args = ["--url", mock.url, "--watch", String(freePort()), "--record", folder.path];
  await using first = await startMcp({ args });
  await first.ok("get_test_failures");
  await using other = await startMcp({ args });
  await inSession(webDriverClient(`http://127.0.0.1:${args[3]}`), (session) => session.findAll("id", "gone"));
  assertMatch(await first.ok("get_test_failures"), /\n1 record,.*\n1\. .*id=gone/);
  await until(async () =>
    /is taken.*\nRun [^]*\n1 record,.*\n1\. .*id=gone/.test((await other.call("get_test_failures")).text)
  );
});

Deno.test("watch needs one valid port", async () => {
  for (const operands of [[], ["http"]]) assertEquals((await runCli(["watch", ...operands])).code, 2);
});

Deno.test("an HTTPS server is reached only when its certificate is trusted", async () => {
  const { cert, key } = createCertificate();
  const options = { hostname: "127.0.0.1", port: 0, cert, key, onListen() {} };
  await using server = Deno.serve(options, () => Response.json({ value: "secure" }));
  const file = await Deno.makeTempFile();
  await Deno.writeTextFile(file, cert);
  for (const [env, expected] of [[{ DENO_CERT: file }, /^secure$/], [{}, /cannot reach .*certificate/]]) {
    const port = freePort();
    await using mcp = await startMcp({
      args: ["--url", `https://127.0.0.1:${server.addr.port}`, "--watch", String(port)],
      env,
    });
    await mcp.ok("get_test_failures");
    const client = webDriverClient(`http://127.0.0.1:${port}`);
    assertMatch(await client.send("GET", "/status").catch(({ message }) => message), expected);
  }
  await Deno.remove(file);
});
