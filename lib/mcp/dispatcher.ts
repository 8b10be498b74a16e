import { Buffer } from "node:buffer";
import { type Call, isTimeout, startCall } from "../core/call.ts";
import { messageOf, UserError } from "../core/errors.ts";
import type { JsonObject } from "../core/json.ts";
import { CAPS } from "../core/limits.ts";
import { redactUrls } from "../core/redact.ts";
import { oneLine } from "../core/text.ts";
import type { FrozenScreen } from "../session/surface.ts";
import type { Workspace } from "../session/focus.ts";
import { Pages } from "./pages.ts";
import { listed, type ListedTool, parseArguments } from "./schema.ts";
import type { Tool } from "./tool.ts";

export type ToolResult = {
  content: ({ type: "text"; text: string } | { type: "image"; data: string; mimeType: string })[];
  isError?: boolean;
};

/** Leaves time within the cap to restore a context and to answer. */
const WORK_MS = CAPS.callMs - 5000;

function asUserError(error: unknown, call: Call): UserError {
  if (error instanceof UserError) return error;
  if (isTimeout(error)) {
    return new UserError("The call ran out of time, or waited too long behind others", "try again, one call at a time");
  }
  if (call.signal.aborted) {
    return new UserError("The call was cancelled", "call get_page_source to see the current state");
  }
  console.error(error);
  return new UserError(
    `Internal error: ${oneLine(redactUrls(messageOf(error)))}`,
    "try again, and report it if it repeats",
  );
}

/** Validates, queues, caps and words the errors of every tool call. */
export class Dispatcher {
  readonly #tools: Tool[];
  readonly #closing = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();
  /** The last reply that had several pages, so that they all come from one read. */
  #paged?: { key: string; frozen?: FrozenScreen; pages: Pages };

  constructor(readonly allTools: Tool[], readonly workspace: Workspace) {
    this.#tools = allTools.filter(({ effect }) => effect !== "acts" || !workspace.config.readOnly);
  }

  list(): ListedTool[] {
    return this.#tools.map(listed);
  }

  /** Calls run one at a time, since they share a screen. The deadline runs from arrival. */
  async call(name: string, args: JsonObject, cancel: AbortSignal): Promise<ToolResult> {
    using call = startCall(this.workspace.clock, WORK_MS, cancel, this.#closing.signal);
    const result = this.#queue.then(() => this.#run(name, args, call)).catch((error): ToolResult => {
      const { message, next } = asUserError(error, call);
      const pages = new Pages({ lines: message.split("\n"), next }, [...call.notes], this.workspace.config.maxChars);
      return { content: [{ type: "text", text: pages.text(1, false) }], isError: true };
    });
    this.#queue = result;
    return await result;
  }

  /** Resolves once the calls received so far are answered. */
  async idle(): Promise<void> {
    await this.#queue;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.idle();
    await this.workspace.close();
  }

  #find(name: string): Tool {
    const tool = this.#tools.find((each) => each.name === name);
    if (tool) return tool;
    const reason = this.allTools.some((each) => each.name === name) ? " in read-only mode" : "";
    throw new UserError(
      `There is no tool ${oneLine(name, 60)}${reason}`,
      `use one of ${this.#tools.map((each) => each.name).join(", ")}`,
    );
  }

  async #run(name: string, given: JsonObject, call: Call): Promise<ToolResult> {
    call.signal.throwIfAborted();
    const tool = this.#find(name);
    const { page = 1, ...args } = parseArguments(tool, given) as JsonObject & { page?: number };
    const isPageable = "page" in tool.input;
    const key = JSON.stringify([name, args]);
    if (page > 1 && this.#paged?.key === key && this.#paged.frozen === this.workspace.frozen) {
      return { content: [{ type: "text", text: this.#paged.pages.text(page, true) }] };
    }
    if (tool.effect !== "reads" || this.#paged?.key === key) this.#paged = undefined;
    if (page > 1) call.notes.add("Note: This page is from a new read.");

    const reply = await tool.run(args, { workspace: this.workspace, call });
    const pages = new Pages(reply, [...call.notes], this.workspace.config.maxChars);
    if (isPageable && pages.count > 1) this.#paged = { key, frozen: this.workspace.frozen, pages };
    const content: ToolResult["content"] = [{ type: "text", text: pages.text(page, isPageable) }];
    if (reply.image) {
      content.push({
        type: "image",
        data: Buffer.from(reply.image.bytes).toString("base64"),
        mimeType: reply.image.mimeType,
      });
    }
    return { content };
  }
}
