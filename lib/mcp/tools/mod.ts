import type { Tool } from "../tool.ts";
import {
  controlDeviceTool,
  gestureTool,
  getLogsTool,
  goBackTool,
  scrollTool,
  tapElementTool,
  typeTextTool,
  waitForTool,
} from "./actions.ts";
import { checkLocators, findElements, suggestLocators } from "./locators.ts";
import { getElementInfo, getPageSource } from "./screens.ts";
import { screenshot } from "./screenshot.ts";
import { closeSession, connectToSession, getSessionInfo } from "./sessions.ts";
import { getSteps, runStepsTool } from "./steps.ts";

/** The tools that need no command-line option, in the order of `tools/list`. */
export const TOOLS: Tool[] = [
  connectToSession,
  getPageSource,
  findElements,
  suggestLocators,
  checkLocators,
  getElementInfo,
  screenshot,
  tapElementTool,
  typeTextTool,
  gestureTool,
  goBackTool,
  scrollTool,
  waitForTool,
  controlDeviceTool,
  getLogsTool,
  runStepsTool,
  getSteps,
  getSessionInfo,
  closeSession,
];
