import { cpSync } from "node:fs";
import { join } from "node:path";
import { FORMAT_1 } from "../recorder/on_disk.ts";
import { fakeClock } from "../support/clock.ts";
import { tempFolder } from "../support/folder.ts";
import { runCli } from "../support/mcp.ts";
import { xml } from "../support/screens.ts";
import { recordCalls, snapshotTest } from "../support/snapshot.ts";
import { onMock } from "../support/tools.ts";

const failed = (name, message) => xml("testcase", { name }, xml("failure", { message }));
const FILES = {
  "a.xml": xml(
    "testsuite",
    {},
    failed("pays", "No id=com.demo:id/pay"),
    failed("sums", "expected 10, got 'Total: 12'"),
  ),
  "b.xml": xml("testsuite", {}, failed("compiles", "SyntaxError"), xml("testcase", { name: "shows no error" })),
  "empty/notes.txt": "",
};

snapshotTest("reports", async (note) => {
  using folder = tempFolder(FILES);
  cpSync(FORMAT_1, join(folder.path, "record"), { recursive: true });
  const commands = [
    "report record --syntax python",
    "report --junit a.xml b.xml record",
    "report record --junit a.xml --junit b.xml --json",
    "report --record record --run 20261225T1035",
    "report record --run 1999",
    "report record --format pdf",
    "report record --junit empty/notes.txt",
    "report record a.xml",
    "report empty",
    "report absent",
    "report a.xml",
    "save login",
  ];
  for (const command of commands) {
    const { code, stdout, stderr } = await runCli(command.split(" "), { cwd: folder.path });
    note(
      `${command} exits ${code}`,
      (stdout + stderr).replace(/record\\.*?\.xml/g, (path) => path.replace(/\\+/g, "/")),
    );
  }
});

snapshotTest("a record folder", async (note) => {
  using folder = tempFolder();
  const clock = { ...fakeClock(), date: () => Date.parse("2026-12-26T09:00:00Z") };
  await using tools = await onMock({ flags: { record: folder.path }, clock });
  const call = recordCalls(tools, note);
  await call("get_test_failures");
  await call("connect_to_session", { saved: "login" });
  for (const name of ["login", "login", "../login"]) await call("save_screen", { name });
  cpSync(FORMAT_1, folder.path, { recursive: true });
  for (const index of [undefined, 1, 2, 3, 5, 6]) await call("get_test_failures", { index });
});
