// Reads Robot Framework files that use AppiumLibrary. They are rows of cells, so they need no grammar.
//
// Steps: split the file into rows and cells; read each row of the Variables section as a declaration; read each keyword
// and test case as a function, whose rows are calls.
// Example: the row `Click Element    id=${APP}:id/pay` is a call whose argument joins "id=", `APP` and ":id/pay".
import { asCodePoint } from "../../core/escapes.ts";
import type { Span } from "../../locator/match/shared/parsed_query.ts";
import { CLIENT_NAMES, strategyNamed } from "../../locator/syntax/clients.ts";
import { Builder, type Interpolation } from "../code/builder.ts";
import { escapeLiteral, makeUnescape, replaceBody } from "../code/literals.ts";
import type { Call, ClientFind, Expr, FunctionDef, Language, Module, SelectorRules } from "../code/model.ts";
import type { SourceFile } from "../source.ts";

interface Cell extends Span {
  text: string;
}

interface Row {
  isIndented: boolean;
  cells: Cell[];
}

const unescape = makeUnescape({ numeric: "xH{2}|uH{4}|UH{8}", letters: { b: "b", f: "f" } });

/** Cells are separated by a tab or by two spaces, or else by ` | ` in a row that starts with a pipe. */
const CELL = /[^\s\ufeff]+(?:[^\S\t\r\n][^\s]+)*/g;
const PIPED_CELL = /(?<=^\|\s+|\s\|\s+)(?!\|(\s|$))\S.*?(?=\s+\|(\s|$)|\s*$)/g;
/** Matches `${name}` and `${name}[key]`. It matches an escape too, so that `\${name}` is passed over. */
const VARIABLE = /\\[^]|[$@&%]\{((?:[^{}]|\{[^{}]*\})*)\}(?:\[(\w+)\])?/g;
const SEPARATOR = "SEPARATOR=";
const ASSIGNED = /^([$@&])\{([^{}]+)\} ?=?$/;

/** A line that starts with `...` continues the row before it. Comments are dropped. */
function splitIntoRows(text: string): Row[] {
  const rows: Row[] = [];
  for (const { 0: line, index: start } of text.matchAll(/[^\r\n]+/g)) {
    const isPiped = /^\|\s/.test(line);
    const all = [...line.matchAll(isPiped ? PIPED_CELL : CELL)]
      .map(({ 0: text, index }) => ({ text, at: start + index, end: start + index + text.length }));
    const comment = all.findIndex(({ text }) => text.startsWith("#"));
    const cells = comment < 0 ? all : all.slice(0, comment);
    if (cells[0]?.text === "...") rows.at(-1)?.cells.push(...cells.slice(1));
    else if (cells.length > 0) rows.push({ isIndented: (isPiped ? /^\|\s+\|/ : /^[ \t]/).test(line), cells });
  }
  return rows;
}

const sliceCell = ({ text, at, end }: Cell, from: number): Cell => ({ text: text.slice(from), at: at + from, end });

/** The keywords that run another keyword, and the position of that keyword among their arguments. */
const KEYWORD_RUNNERS: [RegExp, number][] = [
  [/^wait until keyword succeeds$/i, 2],
  [/^run keyword (if|unless|and expect error)$|^repeat keyword$|^(else )?if$/i, 1],
  [/^run keyword|^\[(setup|teardown)\]$|^else$/i, 0],
];

class RobotReader extends Builder {
  #variable(span: Span, path: string, key?: string): Expr {
    if (/^(EMPTY|SPACE)$/.test(path)) return this.text(span, path === "SPACE" ? " " : "");
    if (/^(none|null)$/i.test(path)) return this.null(span);
    // `%{APP}` is an environment variable.
    if (this.textOf(span).startsWith("%")) return this.unknown(span);
    const names = [...path.replace(/\[['"](\w+)['"]\]/g, ".$1").split("."), ...key ? [key] : []];
    if (names.some((name) => !/^[\p{L}\d_ -]+$/u.test(name))) return this.unknown(span);
    return names.reduce<Expr | undefined>((of, name) => this.name(span, of, name), undefined)!;
  }

  #value(cell: Cell): Expr {
    const interpolations = [...cell.text.matchAll(VARIABLE)].filter((found) => found[1] !== undefined).map(
      (found): Interpolation => {
        const span = { at: cell.at + found.index, end: cell.at + found.index + found[0].length };
        return { ...span, expr: this.#variable(span, found[1], found[2]) };
      },
    );
    if (interpolations[0]?.at === cell.at && interpolations[0].end === cell.end) return interpolations[0].expr;
    return this.literal(cell, { quote: "", body: { at: cell.at, end: cell.end }, unescape, interpolations });
  }

  #entry(cell: Cell): Expr {
    const at = cell.text.indexOf("=");
    if (at < 0) return this.#value(cell);
    return this.keyed(this.#value(sliceCell(cell, at + 1)), { at: cell.at, end: cell.at + at }, cell.text.slice(0, at));
  }

  /** Reads the cells that are assigned to a variable: a scalar for the sigil `$`, a list for `@`, a table for `&`. */
  #values(sigil: string, cells: Cell[]): Expr | undefined {
    if (cells.length === 0) return undefined;
    const span = { at: cells[0].at, end: cells.at(-1)!.end };
    if (sigil === "&") return this.group("table", span, cells.map((cell) => this.#entry(cell)));
    if (sigil === "@") return this.group("list", span, cells.map((cell) => this.#value(cell)));
    // The cells of one value are joined with a space, unless the first cell names another separator.
    const hasSeparator = cells[0].text.startsWith(SEPARATOR);
    const separator = ({ at }: Cell) =>
      hasSeparator ? this.#value(sliceCell(cells[0], SEPARATOR.length)) : this.text({ at, end: at }, " ");
    const parts = cells.slice(Number(hasSeparator))
      .flatMap((cell, i) => i > 0 ? [separator(cell), this.#value(cell)] : [this.#value(cell)]);
    return parts.length === 1 ? parts[0] : this.group("join", span, parts);
  }

  /** Reads `Replace String` and `Format String` as the calls `replace` and `format` on their first argument. */
  #stringKeyword(head: Cell, method: string, [subject, ...cells]: Cell[]): Expr {
    const args = cells.map((cell) => method === "format" ? this.#entry(cell) : this.#value(cell));
    const span = { at: head.at, end: (cells.at(-1) ?? subject).end };
    return this.call(span, this.name(head, this.#value(subject), method), args);
  }

  /** Reads a row that declares a variable, such as `${PAY}    id=pay`. */
  define([head, ...cells]: Cell[], scope = this.scope): void {
    const [, sigil, name] = ASSIGNED.exec(head?.text ?? "") ?? [];
    if (name) this.declare(name, this.#values(sigil, cells), scope);
  }

  /** Reads the call of a keyword, and returns its result. */
  #keyword([head, ...cells]: Cell[]): Expr | undefined {
    if (!head) return undefined;
    // A keyword may have a Gherkin prefix or the name of its library before it.
    const name = head.text.replace(/^(given|when|then|and|but) |^\w+\./i, "");
    const inner = KEYWORD_RUNNERS.find(([pattern]) => pattern.test(name))?.[1];
    if (inner !== undefined) {
      const next = cells.findIndex(({ text }) => /^(ELSE( IF)?|AND)$/.test(text));
      if (next >= 0) this.#keyword(cells.splice(next).filter(({ text }, i) => i > 0 || text !== "AND"));
      return void this.#keyword(cells.slice(inner));
    }
    const sigil =
      { "set variable": "$", "catenate": "$", "create list": "@", "create dictionary": "&" }[name.toLowerCase()];
    if (sigil) return this.#values(sigil, cells);
    const method = /^(replace|format) string$/i.exec(name)?.[1].toLowerCase();
    if (method && cells.length > 0) return this.#stringKeyword(head, method, cells);
    const args = cells.map((cell) => /^\w*locator=/.test(cell.text) ? this.#entry(cell) : this.#value(cell));
    return this.call({ at: head.at, end: (cells.at(-1) ?? head).end }, this.name(head, undefined, name), args);
  }

  /** Reads one row of a keyword or a test case. */
  step(cells: Cell[], func: FunctionDef): void {
    const [{ text: head }, ...args] = cells;
    if (/^\[arguments\]$/i.test(head)) {
      for (const cell of args) {
        const [written, sigil, name] = /^([$@&])\{(.+?)\}=?/.exec(cell.text) ?? [];
        const byDefault = written?.endsWith("=") ? this.#value(sliceCell(cell, written.length)) : undefined;
        if (name) this.parameter(func, cell, name, sigil === "@", byDefault);
      }
    } else if (/^(RETURN|\[Return\])$/.test(head)) func.returns.push(...args.map((cell) => this.#value(cell)));
    else if (head === "VAR") this.define(args.filter(({ text }) => !text.startsWith("scope=")));
    else if (/^set (test|suite|global) variable$/i.test(head)) this.define(args, this.enclosingClass);
    else if (head === "FOR" && args[1]?.text === "IN" && args[2]) {
      const over = args.length === 3 && args[2].text.startsWith("@")
        ? this.#value(args[2])
        : this.#values("@", args.slice(2));
      this.declare(args[0].text.slice(2, -1), this.item(args[0], over!));
    } else if (!/^\[(documentation|tags)\]$|^comment$/i.test(head)) {
      const first = cells.findIndex(({ text }) => !ASSIGNED.test(text));
      const value = first < 0 ? undefined : this.#keyword(cells.slice(first));
      if (first === 1) this.declare(ASSIGNED.exec(head)![2], value ?? this.unknown(cells[0]));
    }
  }
}

function read(source: SourceFile): Module {
  const reader = new RobotReader(source, robot);
  const blocks: { name: Cell; steps: Cell[][] }[] = [];
  let section = "";
  for (const { isIndented, cells } of splitIntoRows(source.text)) {
    if (!isIndented && cells[0].text.startsWith("*")) section = cells[0].text;
    else if (/variable/i.test(section)) reader.define(cells);
    else if (/keyword|test|task/i.test(section)) {
      if (!isIndented) blocks.push({ name: cells.shift()!, steps: [] });
      if (cells.length > 0) blocks.at(-1)?.steps.push(cells);
    }
  }
  for (const { name, steps } of blocks) {
    reader.function(name, name.text, (func) => steps.forEach((cells) => reader.step(cells, func)));
  }
  return reader.module;
}

/** AppiumLibrary reads a value with no prefix as an id, or as an XPath if it starts with `//`. */
export const robotSelector: SelectorRules = {
  read(text) {
    if (text.startsWith("//")) return { using: "xpath", value: text };
    const [, prefix, value] = /^([^=]*)=(.*)$/s.exec(text) ?? [];
    const using = prefix === undefined ? "id" : strategyNamed(prefix.trim());
    return using && { using, value: (value ?? text).trim() };
  },
  write: ({ using, value }) => CLIENT_NAMES[using].robot && `${CLIENT_NAMES[using].robot}=${value}`,
};

const TAKES_A_LOCATOR = new RegExp(
  "^(click element|(input|clear) (text|password|value)|tap|long press|get (text|webelements?)|" +
    "get element (attribute|location|size|rect)|element (should|\\w+ should) .*|scroll( up| down| element into view)?|" +
    "wait until (element is \\w+|page (contains|does not contain) element)|page should (not )?contain element|" +
    "expect element|drag and drop)$",
  "i",
);

function clientFinds({ callee: { name }, items }: Call): ClientFind[] {
  if (items.length === 0) return [];
  if (/^(get matching xpath count|xpath should match x times)$/i.test(name)) {
    return [{ value: items[0], using: "xpath", isMany: true }];
  }
  if (!TAKES_A_LOCATOR.test(name)) return [];
  const named = items.filter(({ key }) => key);
  const values = named.length > 0 ? named : items.slice(0, /^(scroll|drag and drop)$/i.test(name) ? 2 : 1);
  return values.map((value) => ({ value, selector: robotSelector, isMany: /webelements|contain/i.test(name) }));
}

export const robot: Language = {
  extensions: ["robot", "resource"],
  family: "robot",
  hasLooseNames: true,
  read,
  clientFinds,
  selector: robotSelector,
  write(value, literal) {
    // Two spaces would end the cell, and so would a pipe between spaces. Older versions of Robot drop a space after \n.
    const cell = escapeLiteral(value, literal, /[$@&%*](?=\{|$)|^[#[]|(?<= )\|/, asCodePoint)
      .replace(/(?<=^| |\\n) | $/g, "\\x20");
    return cell === "..." ? undefined : replaceBody(literal, cell);
  },
};
