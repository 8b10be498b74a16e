import type { Clock } from "../../core/clock.ts";
import { asArray, asObject } from "../../core/json.ts";
import { oneLine } from "../../core/text.ts";
import { summaryOf } from "../../session/connect/discovery.ts";
import type { Session } from "../../session/session.ts";
import { withoutPreamble } from "../../webdriver/errors.ts";
import type { Learner } from "../memory/learner.ts";
import {
  findOf,
  type FoundLocator,
  placeKey,
  RECORD_FORMAT,
  type StepBefore,
  stepKey,
  type Subject,
  type TestRecord,
} from "../record.ts";
import type { Entry } from "../store/records.ts";
import { excuseForError, RecentHits } from "./excuses.ts";
import { type DriverReply, mayLeadElsewhere, type TestRequest, valueRead } from "./requests.ts";
import type { Secrets } from "./secrets.ts";
import type { Suspects } from "./suspects.ts";
import { findKeyOf, redacted, Trail } from "./trail.ts";

const MAX_FOUND_LOCATORS = 5000;

/** Selenium Grid and the device clouds each have a capability for it. */
function testNameOf({ capabilities }: Session): string | undefined {
  const vendors = ["bstack:options", "sauce:options", "LT:Options"].map((key) => asObject(capabilities[key]));
  const names = [capabilities["se:name"], ...vendors.map(({ sessionName, name }) => sessionName ?? name)];
  return names.filter((name) => typeof name === "string").map((name) => oneLine(name, 200)).find(Boolean);
}

/** Turns one session's replies into steps, suspects and hits. It sends nothing. */
export class Logbook {
  readonly trail: Trail;
  /** By `placeKey`, the locators that found an element. */
  readonly found: Map<string, FoundLocator> = new Map();
  readonly #hits = new RecentHits();
  #after?: StepBefore;

  constructor(
    readonly session: Session,
    readonly secrets: Secrets,
    readonly suspects: Suspects,
    readonly clock: Clock,
    readonly learner?: Learner,
  ) {
    this.trail = new Trail(secrets, clock);
  }

  /** Before the request is sent, since its error may echo the text. */
  noteTyping({ kind, typed = [] }: TestRequest, subject: Subject): void {
    // Keys go to the element that was tapped last.
    const field = subject.target ? subject : kind === "interaction" && this.#after || {};
    const isPassword = this.learner?.isPassword(findOf(field), subject.nth) ?? false;
    this.secrets.addTyped(typed, findKeyOf(field) ?? "", isPassword);
  }

  noteReply(request: TestRequest, subject: Subject, reply: DriverReply): void {
    if (request.kind === "find") return this.#found(request, subject, reply);
    const { error } = reply;
    const isAboutScreen = request.kind !== "read" || request.elementId !== undefined;
    if (error === undefined) this.#succeeded(request, subject, reply);
    else if (isAboutScreen) this.#failed(request, subject, error, reply);
    if (isAboutScreen) this.trail.log(subject, { error, value: valueRead(request, reply) });
  }

  entry(kind: TestRecord["kind"], subject: Subject, more: Partial<TestRecord>): Entry {
    const at = this.clock.date();
    const record: TestRecord = {
      format: RECORD_FORMAT,
      kind,
      session: summaryOf(this.session),
      test: testNameOf(this.session),
      app: this.learner?.app,
      subject: this.#withoutSecrets(subject),
      after: this.#after,
      count: 1,
      firstAt: at,
      at,
      steps: this.trail.steps(),
      ...more,
    };
    return { record, key: stepKey(subject), isUndecided: true };
  }

  #succeeded(request: TestRequest, subject: Subject, { value }: DriverReply): void {
    this.suspects.succeeded(stepKey(subject), request.kind === "interaction");
    // A shadow root takes the name of its host.
    if (request.verb === "get shadow") this.trail.remember(subject, value);
    if (request.kind === "read") return;
    this.#hits.acted();
    this.learner?.acted();
    if (!mayLeadElsewhere(request)) return;
    const { verb, target } = this.#withoutSecrets(subject);
    this.#after = { verb, target };
  }

  #failed(request: TestRequest, subject: Subject, error: string, reply: DriverReply): void {
    // No redaction can be trusted with text that a driver has cut, split or escaped.
    const message = request.typed ? undefined : this.#messageOf(reply);
    const entry = this.entry("action", subject, { error, message, excuse: excuseForError(subject, error) });
    // Clients answer a stale read by finding the element again, so it is treated like a poll.
    const clearedBy = request.kind === "read" ? findKeyOf(subject) : undefined;
    this.suspects.failed(entry, request.kind === "interaction", clearedBy);
  }

  #found(request: TestRequest, subject: Subject, reply: DriverReply): void {
    const { error, value } = reply;
    const key = stepKey(subject);
    if (error === undefined && !(Array.isArray(value) && value.length === 0)) {
      this.#hits.add(key);
      this.suspects.found(key);
      this.trail.remember(subject, value);
      const find = findOf(this.#withoutSecrets(subject))!;
      this.learner?.hit(find, this.#after);
      if (this.found.size < MAX_FOUND_LOCATORS) {
        this.found.set(placeKey(find, this.#after), { ...find, after: this.#after, at: this.clock.date() });
      }
      const { length } = asArray(value);
      if (length > 1 && request.mayBeStrict) {
        this.suspects.failed(this.entry("miss", subject, { matches: length, excuse: "counting" }), true);
      }
      return this.trail.log(subject, { matches: length > 1 ? length : undefined });
    }
    const isPlain = error === undefined || error === "no such element";
    const facts = isPlain
      ? { excuse: this.#hits.excuseForMiss(subject, error === undefined) }
      : { error, message: this.#messageOf(reply) };
    this.suspects.failed(this.entry("miss", subject, facts), true);
    this.trail.log(subject, isPlain ? { matches: 0 } : { error });
  }

  #withoutSecrets(subject: Subject): Subject {
    return redacted(subject, (text) => this.secrets.inLocator(text));
  }

  #messageOf({ message }: DriverReply): string | undefined {
    return message ? oneLine(this.secrets.inMessage(withoutPreamble(message)), 300) : undefined;
  }
}
