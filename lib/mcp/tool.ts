import { z } from "zod";
import type { Call } from "../core/call.ts";
import type { Workspace } from "../session/focus.ts";

export interface Reply {
  /** Repeated on every page. */
  head?: string[];
  /** An entry may hold several lines, which stay on one page where they fit. */
  lines: string[];
  /** The most entries on one page. */
  perPage?: number;
  /** `lines` holds one text that may be cut anywhere, and whose pages join up exactly. */
  isVerbatim?: boolean;
  next?: string;
  image?: { bytes: Uint8Array; mimeType: string };
}

export interface ToolContext {
  workspace: Workspace;
  call: Call;
}

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  description: string;
  /** `reads` changes nothing; `attaches` changes which session we hold; `acts` touches the app. Annotations follow from it. */
  effect: "reads" | "attaches" | "acts";
  input: Shape;
  run(args: z.infer<z.ZodObject<Shape>>, context: ToolContext): Promise<Reply>;
}

export function defineTool<Shape extends z.ZodRawShape>(tool: Tool<Shape>): Tool {
  return tool as unknown as Tool;
}

export const target: z.ZodString = z.string().describe("ref (e12), strategy=value or text");
export const page: z.ZodOptional<z.ZodNumber> = z.number().int().min(1).optional();
export const flag: z.ZodOptional<z.ZodBoolean> = z.boolean().optional();
