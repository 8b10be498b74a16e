/**
 * An MCP server and command line that show an AI assistant the real screen of an app under Appium.
 *
 * @module
 */
import { run } from "./lib/cli/run.ts";
import { stopSignal } from "./lib/cli/signals.ts";

if (import.meta.main) Deno.exit(await run(Deno.args, stopSignal()));
