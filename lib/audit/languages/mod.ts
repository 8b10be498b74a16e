// The languages that the audit reads.
import type { Language } from "../code/model.ts";
import { csharp } from "./csharp.ts";
import { java } from "./java.ts";
import { javascript, typescript } from "./javascript.ts";
import { json } from "./json.ts";
import { kotlin } from "./kotlin.ts";
import { properties } from "./properties.ts";
import { python } from "./python.ts";
import { robot } from "./robot.ts";
import { ruby } from "./ruby.ts";
import { yaml } from "./yaml.ts";

const LANGUAGES: Language[] = [
  java,
  kotlin,
  python,
  javascript,
  typescript,
  csharp,
  ruby,
  robot,
  properties,
  yaml,
  json,
];

export function extensionOf(path: string): string {
  return /\.(\w+)$/.exec(path)?.[1].toLowerCase() ?? "";
}

export function languageOfFile(path: string): Language | undefined {
  const extension = extensionOf(path);
  return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
}
