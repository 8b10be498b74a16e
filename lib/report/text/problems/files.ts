// The messages for files that cannot be read, and for mistakes in the capabilities.
import { grantablePath } from "../../../core/grant.ts";
import { escapeInvisible, firstOf, oneLine, quoteShort } from "../../../core/text.ts";
import type { FileKind, FileProblem } from "../../../session/problems.ts";
import type { Message, Wordings } from "../wording.ts";

const EXAMPLE = '{"platformName": "Android", "automationName": "UiAutomator2", "app": "./app.apk"}';
/** Hints for the two commonest mistakes in JSON that is written by hand. */
const JSON_HINTS = {
  quotes: ' (JSON takes straight double quotes: ")',
  backslash: " (write each backslash as \\\\ or /)",
};
const ADVICE_IF_MISSING: Partial<Record<FileKind, string>> = {
  "capabilities file": "create it, or set MCP_APPIUM_CAPS_FILE to the absolute path of yours",
  "--screens folder": "create it, or correct the flag",
};

const describeFile = ({ what, path }: { what: FileKind; path: string }): string => `${what} ${escapeInvisible(path)}`;
const describeCapsSource = ({ file }: { file?: string }): string =>
  file ? `The capabilities file ${file}` : "MCP_APPIUM_CAPS";

export const FILE_PROBLEMS: Wordings<FileProblem, Message> = {
  file_missing: (
    file,
  ) => [`The ${describeFile(file)} does not exist`, ADVICE_IF_MISSING[file.what] ?? "check the path"],
  read_not_permitted: (file) => [
    `Deno does not permit reading the ${describeFile(file)}`,
    `start with --allow-read=${escapeInvisible(grantablePath(file.path))}`,
  ],
  file_is_folder: (file) => [`The ${describeFile(file)} is a folder`, "name a file inside it"],
  no_folder: (
    file,
  ) => [
    `The ${describeFile(file)} is a file, or its path goes through a file`,
    "name a folder; if it is an archive, unpack it first",
  ],
  file_unreadable: (file) => [
    `Cannot read the ${describeFile(file)}: ${escapeInvisible(file.detail)}`,
    "check the path and its access rights",
  ],
  file_too_large: (file) => [
    `The ${describeFile(file)} is larger than the limit of ${file.limit >> 20} MB`,
    "use a smaller one",
  ],
  bad_screen_file: ({ path, cause }, say) => [`Cannot read ${escapeInvisible(path)}. ${say(cause)[0]}`, say(cause)[1]],
  outside_screens: ({ name, folder }) => [
    `${quoteShort(name)} is outside the --screens folder`,
    `name a file under ${folder}`,
  ],
  no_saved_screen: ({ name, folder, names }) => [
    `There is no saved screen ${quoteShort(name)} in ${folder}`,
    names.length > 0
      ? `choose one of: ${firstOf(names.map(escapeInvisible), 30).join(", ")}`
      : "save a page source there first",
  ],

  caps_empty: (facts) => [`${describeCapsSource(facts)} is empty`, `write the capabilities, such as ${EXAMPLE}`],
  caps_lack_platform: (
    facts,
  ) => [`${describeCapsSource(facts)} has no platformName`, `write an object such as ${EXAMPLE}`],
  caps_encoding: (facts) => [
    `${describeCapsSource(facts)} has characters in an encoding other than UTF-8 or UTF-16`,
    "save it as UTF-8",
  ],
  caps_too_deep: (facts) => [`${describeCapsSource(facts)} is nested deeper than ${facts.limit} levels`, "flatten it"],
  caps_not_json({ file, line, column, error, mistake }) {
    // The parser names an error in camel case, as in "CommaExpected".
    const fault = error.replace(/\B[A-Z]/g, " $&").toLowerCase() + (mistake ? JSON_HINTS[mistake] : "");
    return [
      `${describeCapsSource({ file })} is not valid JSON at line ${line}, column ${column}: ${fault}`,
      "correct it and try again",
    ];
  },
  caps_lack_entry: (facts) => [
    `${describeCapsSource(facts)} has no entry named ${oneLine(facts.wanted, 60)}`,
    `choose one of: ${oneLine(facts.names.join(", "), 200)}`,
  ],
  caps_twice: (facts) => [
    `${describeCapsSource(facts)} gives ${
      oneLine(facts.key, 60)
    } two values, under keys that differ only in spaces or case`,
    "remove one of them",
  ],
  caps_backslashes: (facts) => [
    `${describeCapsSource(facts)} has backslashes in ${oneLine(facts.key, 60)} that were read as escapes`,
    "write each one as \\\\ or /",
  ],
};
