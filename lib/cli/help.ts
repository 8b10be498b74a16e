import { COMMANDS } from "./commands/mod.ts";

export const SUMMARY = "the real screen of an app under Appium, for an AI assistant";

export const HELP = `mcp-appium: ${SUMMARY}

Usage:
${COMMANDS.flatMap(({ help }) => help).map(([usage, meaning]) => `  ${usage.padEnd(34)}${meaning}`).join("\n")}

SOURCE is a saved page source, or "live" for the running session.
tree, locators, check, report, audit and lint take --json.

Options (a flag overrides its variable):
  --url URL          MCP_APPIUM_URL            Appium or Grid, default http://127.0.0.1:4723
  --caps-file FILE   MCP_APPIUM_CAPS_FILE      Capabilities, default ./appium-caps.json
                     MCP_APPIUM_CAPS           Capabilities as JSON; overrides any file
  --platform NAME    MCP_APPIUM_PLATFORM       Entry of a multi-platform file, default the first
  --screens FOLDER   MCP_APPIUM_SCREENS        Saved page sources that the assistant may open
  --tests FOLDER     MCP_APPIUM_TESTS          Test code that the assistant may audit
  --syntax CLIENT    MCP_APPIUM_SYNTAX         python, java, webdriverio, csharp, ruby or robot
  --read-only        MCP_APPIUM_READ_ONLY      No acting tools, and no new sessions
  --allow-execute    MCP_APPIUM_ALLOW_EXECUTE  Add the execute tool: any script, on our own sessions
  --max-chars N      MCP_APPIUM_MAX_CHARS      Lower the cap of 40000 characters a reply
  --watch PORT       MCP_APPIUM_WATCH          Record the failures of tests sent to this port
  --record FOLDER    MCP_APPIUM_RECORD         Store runs and baselines here; nothing else is written.
                                               audit takes it once for each shard's folder
  --build ID         MCP_APPIUM_BUILD          The id that shards share, default that of the CI service
  --demo                                       Serve a built-in sample screen; needs no Appium
  -h, --help
  -v, --version

Exit status: 0 fine, 1 a check failed, 2 bad usage or unreadable input.
run exits with the status of COMMAND, or 1 after a heal, or 127 if COMMAND cannot be started.`;
