import { Dispatcher } from "../mcp/dispatcher.ts";
import { serve as serveMcp } from "../mcp/server.ts";
import { TOOLS } from "../mcp/tools/mod.ts";
import { Workspace } from "../session/workspace.ts";
import type { Command } from "./command.ts";

export const serve: Command = async ({ config, stop }) => {
  await serveMcp(new Dispatcher(TOOLS, new Workspace(config)), stop);
  return 0;
};
