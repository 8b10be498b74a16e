// Builds the trace of one session from its requests in a log. It masks secrets as the recorder does.
import { asObject, type JsonObject } from "../../core/json.ts";
import type { Passwords } from "../../core/passwords.ts";
import { secretsIn } from "../../core/redact.ts";
import { platformOfSession } from "../../platform/mod.ts";
import { summaryOf } from "../../session/connect/discovery.ts";
import { type Capture, parseCapture } from "../capture/capture.ts";
import { readTestName } from "../trace/cloud.ts";
import { CommandLog } from "../trace/command_log.ts";
import { mayChangeScreen, wasFound } from "../trace/commands.ts";
import { type Command, endOf, type SessionTrace, type StoredCapture } from "../trace/model.ts";
import type { DriverReply, TestRequest } from "../trace/requests.ts";
import { Secrets } from "../trace/secrets.ts";
import { missingScreen } from "../trace/stored_screen.ts";
import { type Find, findKey, findOf, isSameTarget } from "../trace/subject.ts";
import { isNamedAsSecret } from "../trace/typed_text.ts";

/** Older page sources are dropped when the logs' sources together are longer than this. */
const MAX_SOURCE_CHARS = 24 * 1024 * 1024;
/** Where a log lacks the element ids, typed text is a secret if any of this many last finds names one. */
const MAX_POSSIBLE_FIELDS = 5;

/** What the sessions of all logs share. */
export class LogMemory {
  /** The length of each kept page source, oldest first. */
  readonly #sources = new Map<StoredCapture, number>();
  #sourceChars = 0;
  readonly #finds = new Map<string, Find>();
  readonly #texts = new Map<string, string>();

  /** A log repeats a few locators many times, and one object for each halves the memory of a long log. */
  shareFind(find: Find): Find {
    return this.#finds.getOrInsert(findKey(find), find);
  }

  /** A part of a line holds on to the whole block of the file that it was cut from, so the text is copied. */
  shareText(text: string): string {
    const known = this.#texts.get(text);
    if (known !== undefined) return known;
    const copy = structuredClone(text);
    this.#texts.set(copy, copy);
    return copy;
  }

  keepSource(capture: StoredCapture, chars: number): void {
    this.#sources.set(capture, chars);
    this.#sourceChars += chars;
    while (this.#sourceChars > MAX_SOURCE_CHARS) this.dropSource(this.#sources.keys().next().value!);
  }

  dropSource(capture: StoredCapture): void {
    this.#sourceChars -= this.#sources.get(capture) ?? 0;
    this.#sources.delete(capture);
    Object.assign(capture, missingScreen({ code: "no_room" }));
  }
}

/** Most of a command's fields are absent, and a copy without them takes half the memory. */
function removeAbsentFields(command: Command): Command {
  const { id, at, ms, kind, verb, target, after, matches, element } = command;
  const copy: Record<string, unknown> = { id, at, ms, kind, verb, target, after, matches, element };
  for (const key in command) {
    const value = command[key as keyof Command];
    if (value !== undefined) copy[key] = value;
  }
  return copy as unknown as Command;
}

function removeVendorPrefix(capabilities: JsonObject): JsonObject {
  const all = { ...capabilities, ...asObject(capabilities["appium:options"]) };
  return Object.fromEntries(Object.entries(all).map(([key, value]) => [key.replace(/^appium:/, ""), value]));
}

export class LoggedSession {
  readonly trace: SessionTrace;
  /** The log has shown the session's end. */
  isGone = false;
  /** Why the server itself ended the session. */
  endCause?: string;
  readonly #capabilities: JsonObject;
  #log: CommandLog;
  #implicitMs = 0;
  #lastFound: Find[] = [];
  /** The find that the last capture was for, until the screen may have changed. */
  #captured?: Find;

  /** `id` is Appium's id of the session, which is empty for one that it refused. */
  constructor(traceId: string, id: string, given: JsonObject, passwords: Passwords, readonly memory: LogMemory) {
    const capabilities = this.#capabilities = removeVendorPrefix(given);
    const { created: _, ...summary } = summaryOf({ id, capabilities });
    const idleLimitMs = Number(capabilities.newCommandTimeout ?? NaN) * 1000;
    this.#log = new CommandLog(new Secrets(new Set(secretsIn(capabilities)), passwords));
    this.trace = {
      id: traceId,
      summary,
      testName: readTestName(capabilities),
      idleLimitMs: idleLimitMs >= 0 ? idleLimitMs : undefined,
      hasBidi: typeof capabilities.webSocketUrl === "string" || undefined,
      isFromLog: true,
      commands: [],
      captures: [],
    };
  }

  /** `implicitMs` is the wait that the driver logged for a find, which shows one that was set before the log starts. */
  add(request: TestRequest, reply: DriverReply, at: number, ms: number, implicitMs?: number): Command {
    const command = this.#log.start(request, at);
    if (request.kind === "find" && !request.find) command.target = "unknown";
    if (request.typed) this.#noteTyping(request.typed, command);
    const find = findOf(command);
    if (find && command.kind === "find") command.target = this.memory.shareFind(find);
    command.verb = this.memory.shareText(command.verb);
    command.element &&= this.memory.shareText(command.element);
    this.#log.finish(command, request, at + ms, reply);
    command.message &&= this.memory.shareText(command.message);

    if (command.kind === "find" && implicitMs !== undefined && implicitMs !== this.#implicitMs) {
      command.implicitMs = implicitMs;
    }
    this.#implicitMs = command.implicitMs ?? this.#implicitMs;
    if (find && wasFound(command)) this.#lastFound = [...this.#lastFound.slice(1 - MAX_POSSIBLE_FIELDS), find];
    if (mayChangeScreen(command)) this.#captured = undefined;
    if (command.kind === "quit") this.end();
    this.trace.commands.push(removeAbsentFields(command));
    return this.trace.commands.at(-1)!;
  }

  /** Puts the last command before the `count` commands that were sent after it, since a trace is in the order of requests. */
  moveLastBack(count: number, hasTimes: boolean): void {
    const { commands } = this.trace;
    const moved = commands.splice(-count - 1);
    let { id, at } = moved[0];
    for (const command of [moved.pop()!, ...moved]) {
      commands.push(Object.assign(command, { id: id++, at: hasTimes ? command.at : at }));
      at += command.ms;
    }
  }

  /** Notes that the session is gone, and forgets its elements. */
  end(cause?: string): void {
    this.isGone = true;
    this.endCause ??= structuredClone(cause);
    this.#log = Object.assign(new CommandLog(this.#log.secrets), { nextId: this.#log.nextId, after: this.#log.after });
  }

  /** Keeps the page source that `printPageSourceOnFindFailure` logged for a find. Of a poll, the last one is kept. */
  addSource(command: Command, source: string): void {
    const { captures } = this.trace;
    const { secrets } = this.#log;
    if (this.#captured && isSameTarget(this.#captured, command.target)) this.memory.dropSource(captures.pop()!);
    this.#captured = findOf(command);
    const { appPackage, automationName } = this.#capabilities;
    const isNative = automationName !== undefined && !/^\s*<(!doctype|html)/i.test(source);
    const unmasked: Capture = {
      source: structuredClone(source),
      platform: isNative ? platformOfSession(this.#capabilities)?.id : undefined,
      setup: { appPackage: typeof appPackage === "string" ? appPackage : undefined, settings: {} },
    };
    const capture: StoredCapture = {
      before: command.id + 1,
      at: endOf(command),
      ms: 0,
      why: "failure",
      hasSource: true,
      screen: readMasked.bind(undefined, unmasked, secrets),
      screenshot: missingScreen({ code: "log_has_no_screens" }).screenshot,
    };
    captures.push(capture);
    this.memory.keepSource(capture, source.length);
  }

  #noteTyping(texts: string[], command: Command): void {
    const field = this.#log.fieldOf(command);
    const mayBeSecret = !findOf(field) && this.#lastFound.some((target) => isNamedAsSecret({ target }));
    this.#log.secrets.noteTyping(texts, field, mayBeSecret);
  }
}

async function readMasked(capture: Capture, secrets: Secrets): ReturnType<StoredCapture["screen"]> {
  return parseCapture(await secrets.maskCapture(capture));
}
