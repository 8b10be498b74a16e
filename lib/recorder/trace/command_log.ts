// Turns one session's requests and replies into the commands of its trace. It sends nothing and stores nothing.
import { keepNewest } from "../../core/collections.ts";
import { MASK } from "../../core/element.ts";
import { headOf, oneLine } from "../../core/text.ts";
import { idIn } from "../../platform/requests.ts";
import { withoutPreamble } from "../../webdriver/errors.ts";
import { NO_REPLY } from "./events.ts";
import { type Command, nextStepBefore } from "./model.ts";
import { type DriverReply, readAnswer, type TestRequest } from "./requests.ts";
import type { Secrets } from "./secrets.ts";
import { type Field, isNamedAsSecret } from "./typed_text.ts";
import { type Find, findOf, type StepBefore } from "./subject.ts";

/** How many element ids are remembered in all, and from one find. A command on an older element has no locator. */
const MAX_ELEMENTS = 300;
const MAX_ELEMENTS_OF_FIND = 100;
/** An element is not remembered if its locator, with those of its parents, is longer than this. */
const MAX_FIND_CHARS = 1000;
const MAX_VALUE_CHARS = 500;
const MAX_MESSAGE_CHARS = 300;
const READS_CONTENT = /^(get (text|(attribute|property)\/(text|value))|execute script)$/;

function countChars(find: Find): number {
  return find.value.length + 1 + (typeof find.within === "object" ? countChars(find.within) : 0);
}

export class CommandLog {
  /** The id that the next command will get. */
  nextId = 0;
  /** The last step that may have led to another screen. */
  after?: StepBefore;
  /** The find that returned each element id, least recently found first. */
  readonly #elements = new Map<string, { find: Find; nth?: number }>();

  constructor(readonly secrets: Secrets) {}

  /** Starts the command for a request that the test sent at the time `at`. `finish` adds the reply. */
  start(request: TestRequest, at: number): Command {
    const { kind, element, find, isList, mayBeStrict, implicitMs, cloud } = request;
    const known = element === undefined ? undefined : this.#elements.get(element);
    const source = element === undefined ? undefined : known?.find ?? "unknown";
    return {
      id: this.nextId++,
      at,
      ms: 0,
      kind,
      verb: this.secrets.maskLocator(request.verb),
      target: find ? { using: find.using, value: this.secrets.maskLocator(find.value), within: source } : source,
      nth: known?.nth,
      element: element && headOf(element, 100),
      isList,
      mayBeStrict,
      implicitMs,
      cloud: cloud &&
        { ...cloud, name: cloud.name && this.secrets.maskName(cloud.name), message: this.#maskMessage(cloud.message) },
      after: this.after,
    };
  }

  /** The field that a command types into. Keys with no element go to the element that was tapped last. */
  fieldOf(command: Command): Field {
    return command.target || command.kind !== "interaction" ? command : { target: this.after?.target };
  }

  /** Adds the reply to a command. `reply` is absent if the server did not answer. */
  finish(command: Command, request: TestRequest, at: number, reply: DriverReply = { error: NO_REPLY }): void {
    const { error, value } = reply;
    command.ms = Math.max(0, at - command.at);
    if (command.kind === "find" && (error === undefined || error === "no such element")) {
      command.matches = error ? 0 : Array.isArray(value) ? value.length : 1;
    } else if (error !== undefined) {
      command.error = error;
      // Masking cannot be trusted with typed text that a driver has cut, split or escaped.
      command.message = request.typed?.length ? undefined : this.#maskMessage(reply.message);
    }
    if (error !== undefined) return;
    // A shadow root is known by the locator of its host.
    if (command.kind === "find" || command.verb === "get shadow") this.#rememberElements(findOf(command), value);
    const answer = readAnswer(request, reply);
    command.state = answer.state;
    command.value = answer.value && headOf(this.#maskValue(answer.value, command), MAX_VALUE_CHARS);
    if (command.kind === "interaction" && !request.typed?.length) this.#noteEndOfTyping(command);
    this.after = nextStepBefore({ ...command, after: this.after });
  }

  #maskValue(value: string, command: Command): string {
    const isTypedText = READS_CONTENT.test(command.verb) && this.secrets.typed.of(command) !== undefined;
    return isTypedText ? MASK : this.secrets.maskValue(value, command);
  }

  /** A tap on the next box of a code does not end that code, but any other action does. */
  #noteEndOfTyping(command: Command): void {
    if (command.verb === "clear") this.secrets.typed.endText(command);
    else if (!isNamedAsSecret(command)) this.secrets.typed.endText();
  }

  #rememberElements(find: Find | undefined, value: unknown): void {
    if (!find || countChars(find) > MAX_FIND_CHARS) return;
    for (const [nth, id] of [value].flat().slice(0, MAX_ELEMENTS_OF_FIND).map(idIn).entries()) {
      if (id === undefined) continue;
      this.#elements.delete(id);
      this.#elements.set(id, { find, nth: nth || undefined });
      keepNewest(this.#elements, MAX_ELEMENTS);
    }
  }

  #maskMessage(message?: string): string | undefined {
    return message ? oneLine(this.secrets.maskMessage(withoutPreamble(message)), MAX_MESSAGE_CHARS) : undefined;
  }
}
