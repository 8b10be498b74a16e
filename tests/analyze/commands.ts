// Writes a session's commands in a short notation, so that grading can be tested with no server and no clock.
//
//   find X      finds X               miss X      "no such element"     none X     an empty list
//   tap X       finds and clicks X    stale X     a stale click         read X=V   finds X and reads the text V
//   shown X     finds X, displayed    hidden X    found, not displayed  two X      two matches, in WebdriverIO 10
//   dead X      the driver has died   ended X     the session is gone   refused    the server refuses the session
//   swipe, type, shot (a screenshot), close (the app), launch (the app), quit, pause MS
//
// A step may end in `*N` for N repeats, 300 ms apart. It may have the flags `!found` and `!absent`, which say what passing
// tests have seen at this step, and `!slow` for a command that takes 5 s.
const ACTIONS = {
  swipe: { kind: "interaction", verb: "mobile: swipeGesture" },
  type: { kind: "interaction", verb: "press keys" },
  shot: { kind: "read", verb: "get screenshot" },
  close: { kind: "chore", verb: "mobile: terminateApp" },
  launch: { kind: "chore", verb: "mobile: activateApp" },
  quit: { kind: "quit", verb: "quit" },
  refused: { kind: "session", verb: "new session", error: "session not created", message: "No device" },
};

function expand(word, operand = "") {
  const [name, value] = operand.split("=");
  const target = { using: "id", value: name };
  const find = (more) => ({ kind: "find", verb: "find", target, ...more });
  const use = (kind, verb, more) => [find({ matches: 1 }), { kind, verb, target, element: "e", ...more }];
  return {
    find: [find({ matches: 1 })],
    miss: [find({ matches: 0 })],
    none: [find({ matches: 0, isList: true })],
    two: [find({ matches: 2, isList: true, mayBeStrict: true })],
    dead: [find({ error: "unknown error", message: "the instrumentation process is not running" })],
    ended: [find({ error: "invalid session id" })],
    tap: use("interaction", "click"),
    stale: use("interaction", "click", { error: "stale element reference" }),
    read: use("read", "get text", { value }),
    shown: use("read", "get displayed", { state: true }),
    hidden: use("read", "get displayed", { state: false }),
  }[word] ?? [ACTIONS[word]];
}

export function parseCommands(script) {
  const commands = script.startsWith("refused") ? [] : [{ kind: "session", verb: "new session", id: 0, at: 0, ms: 10 }];
  let at = 10;
  for (const step of script.split(", ")) {
    const [word, operand] = step.replace(/ ?[*!].*/, "").split(" ");
    if (word === "pause") {
      at += Number(operand);
      continue;
    }
    const facts = {
      wasFoundBefore: step.includes("!found") || undefined,
      wasAbsentBefore: step.includes("!absent") || undefined,
      ms: step.includes("!slow") ? 5000 : 10,
    };
    for (let i = 0; i < Number(/\*(\d+)/.exec(step)?.[1] ?? 1); i++) {
      if (i > 0) at += 300;
      for (const command of expand(word, operand)) {
        commands.push({ ...command, ...facts, id: commands.length, at });
        at += facts.ms;
      }
    }
  }
  return commands;
}

export function buildSession(script, more = {}) {
  const summary = { id: "s1", platform: "Android", device: "", app: "" };
  return { id: "run/0001", summary, commands: parseCommands(script), captures: [], ...more };
}
