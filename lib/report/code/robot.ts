// Writes steps as keywords of Robot Framework's AppiumLibrary.
import { MAX_SCROLLS } from "../../actions/scroll.ts";
import { isObject } from "../../core/json.ts";
import type { Locator } from "../../core/locator.ts";
import { robotCell, toClientCode } from "../../locator/syntax/client_code.ts";
import { type Command, ElementPlaceholder, locatorsIn, Secret } from "../../session/history/command.ts";
import { readCode, valueCode, writeStatement } from "./statements.ts";
import { isPlaceholderComment, scriptName, secretName, type Writer, type WriterOptions } from "./writer.ts";

/** The Python client that AppiumLibrary wraps. It is used for commands that have no keyword. */
const DRIVER = 'robot.libraries.BuiltIn.BuiltIn().get_library_instance("AppiumLibrary")._current_application()';

/** AppiumLibrary has no keyword for a select, so Selenium's own helper is called. */
const SELECT = "selenium.webdriver.support.ui.Select";

const row = (...cells: string[]) => cells.join("    ");
const cellOf = (locator: Locator) => toClientCode(locator, "robot");

const secretCode = (value: unknown) =>
  value instanceof Secret ? `os.environ["${secretName(value.number)}"]` : undefined;

function argument(value: unknown): string {
  if (value instanceof Secret) return `%{${secretName(value.number)}}`;
  if (value instanceof ElementPlaceholder) return "${element.id}";
  // Escape what Robot Framework would read as a named argument, a comment or a continued row.
  if (typeof value === "string") return robotCell(value).replace(/=|^#|^\.{3}$/g, "\\$&");
  return typeof value === "number" ? `\${${value}}` : `\${{ ${valueCode(value, "python", secretCode)} }}`;
}

function keywordsFor(command: Command, scripts: string[], held?: string): string[] | undefined {
  const element = (locator: Locator) => held ? `\${${held}}` : cellOf(locator);
  if (command.code === "click") return [row("Click Element", element(command.on))];
  if (command.code === "clear") return [row("Clear Text", element(command.on))];
  if (command.code === "keys") {
    return [
      row(
        command.text instanceof Secret ? "Input Password" : "Input Text",
        element(command.on),
        argument(command.text),
      ),
    ];
  }
  if (command.code === "back") return ["Go Back"];
  if (command.code === "open") return [row("Go To Url", argument(command.text))];
  if (command.code === "context") return [row("Switch To Context", argument(command.text))];
  if (command.code === "rotate") return [command.orientation === "PORTRAIT" ? "Portrait" : "Landscape"];
  if (command.code === "window") {
    return [row("${windows}=", "Get Windows"), row("Switch To Window", `\${windows}[${command.index}]`)];
  }
  const finds = locatorsIn(command).map((locator) => row("${element}=", "Get Webelement", element(locator)));
  const [options, ...more] = command.code === "script" ? command.args : [];
  if (command.code === "script" && more.length === 0 && isObject(options) && !(options instanceof ElementPlaceholder)) {
    const named = Object.entries(options).filter(([, value]) => value !== undefined);
    const cells = named.map(([name, value]) => `${name}=${argument(value)}`);
    return [...finds, row("Execute Script", robotCell(command.script), ...cells)];
  }
  const python = writeStatement(command, "python", (value) => {
    if (value instanceof ElementPlaceholder) return value.as === "id" ? "$element.id" : "$element";
    if (value instanceof Secret) return secretCode(value);
    if ("on" in command && value === command.on) return "$element";
    return scriptName(scripts, value)?.replace(/^/, "$$");
  });
  const expression = python?.replace(/^driver/, DRIVER).replace(/^Select/, SELECT);
  return expression === undefined ? undefined : [...finds, row("Evaluate", robotCell(expression))];
}

export function robotWriter({ seconds, scripts }: WriterOptions): Writer {
  const timeout = `${seconds}s`;
  const canSend = (locator: Locator) => !isPlaceholderComment(cellOf(locator));
  const arrival = (locator: Locator) => row("Wait Until Page Contains Element", cellOf(locator), timeout);
  const retried = (keyword: string) => row("Wait Until Keyword Succeeds", timeout, "0.2s", keyword);
  const hold = (locator: Locator, variable: string) =>
    canSend(locator) ? [arrival(locator), row(`\${${variable}}=`, "Get Webelement", cellOf(locator))] : undefined;
  return {
    comment: "#",
    opening: scripts.map((script) => row(`\${${scriptName(scripts, script)}}=`, "Set Variable", argument(script))),
    hold,
    whenReady(locator, commands, variable) {
      if (!canSend(locator)) return undefined;
      const keywords = commands.map((command) => keywordsFor(command, scripts, variable));
      if (!keywords.every((each) => each !== undefined)) return undefined;
      if (variable) return [...hold(locator, variable)!, ...keywords.flat()];
      // A keyword that takes the locator finds the element again each time that it is retried.
      const lines = keywords.flatMap((rows) => rows.length === 1 ? retried(rows[0]) : rows);
      return [retried(row("Element Should Be Enabled", cellOf(locator))), ...lines];
    },
    command(command, held) {
      const locators = locatorsIn(command);
      const keywords = locators.every(canSend) ? keywordsFor(command, scripts, held) : undefined;
      return keywords && [...held ? [] : locators.map(arrival), ...keywords];
    },
    waitForValue(check, field) {
      const { locator } = check;
      if (locator && !canSend(locator)) return undefined;
      if (check.reads === "text") {
        return [
          retried(row("Element Text Should Be", locator ? cellOf(locator) : `\${${field}}`, argument(check.expected))),
        ];
      }
      const actual = readCode(check, locator ? "$element" : `$${field}`, "python");
      const condition = `${actual} == ${valueCode(check.expected, "python", secretCode)}`;
      return [...locator ? hold(locator, "element")! : [], retried(row("Should Be True", robotCell(condition)))];
    },
    waitForElement: (locator) => canSend(locator) ? [arrival(locator)] : [],
    wait({ locator, state }) {
      if (!canSend(locator)) return undefined;
      const cell = cellOf(locator);
      if (state === "shown") return [row("Wait Until Element Is Visible", cell, timeout)];
      if (state === "gone") return [row("Wait Until Page Does Not Contain Element", cell, timeout)];
      const isHidden = ["Run Keyword And Expect Error", "*", "Element Should Be Visible", cell];
      return [row("Wait Until Keyword Succeeds", timeout, "0.5s", ...isHidden)];
    },
    repeatUntil({ locator }, body) {
      if (!canSend(locator)) return undefined;
      const look = row("${shown}=", "Run Keyword And Return Status", "Element Should Be Visible", cellOf(locator));
      const inside = [look, row("IF", "${shown}", "BREAK"), ...body].map((line) => `    ${line}`);
      return [row("FOR", "${_}", "IN RANGE", String(MAX_SCROLLS)), ...inside, "END"];
    },
  };
}
