import { z } from "zod";
import type { Call } from "../core/call.ts";
import type { Config } from "../core/config.ts";
import type { Reply } from "../report/text/wording.ts";
import type { Focus } from "../session/focus.ts";

export interface ToolContext {
  config: Config;
  focus: Focus;
  call: Call;
}

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  description: string;
  /**
   * What the tool changes, which decides its annotations:
   * - `reads` changes nothing;
   * - `attaches` changes which session or screen the other tools use;
   * - `writes` adds files to the record folder;
   * - `acts` acts on the app.
   */
  effect: "reads" | "attaches" | "writes" | "acts";
  input: Shape;
  run(args: z.infer<z.ZodObject<Shape>>, context: ToolContext): Promise<Reply>;
}

export function defineTool<Shape extends z.ZodRawShape>(tool: Tool<Shape>): Tool {
  return tool as unknown as Tool;
}

export const target: z.ZodString = z.string().describe("ref (e12), strategy=value or text");
export const page: z.ZodOptional<z.ZodNumber> = z.number().int().min(1).optional();
export const flag: z.ZodOptional<z.ZodBoolean> = z.boolean().optional();
