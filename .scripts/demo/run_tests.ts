// The demo project's test command, for `mcp-appium run`. Its argument is the suite's file.
import { runSuite } from "./runner.ts";

const recorder = Deno.env.get("MCP_APPIUM_RECORDER_URL")!;
const lines = await runSuite(Deno.args[0], recorder, recorder);
console.log(lines);
Deno.exitCode = lines.includes("FAILED") ? 1 : 0;
