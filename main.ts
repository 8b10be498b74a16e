/**
 * An MCP server and command line that show an AI assistant the real screen of an app under Appium.
 *
 * @module
 */
import { main } from "./lib/cli/from_source.ts";

if (import.meta.main) Deno.exit(await main(Deno.args));
