import { join } from "node:path";
import { judgementJson } from "../../lib/report/text/audit/audit.ts";
import { auditSuite } from "../../lib/audit/audit.ts";
import { isFault } from "../../lib/audit/judge/judgement.ts";
import { languageOfFile } from "../../lib/audit/languages/mod.ts";
import { buildSuite } from "../../lib/audit/read.ts";
import { SourceFile } from "../../lib/audit/source.ts";
import { tempFolder } from "../support/folder.ts";

/** Reads a suite from texts given by file name, with nothing on disk. */
export async function suiteFrom(files) {
  const modules = [];
  for (const [path, text] of Object.entries(files)) {
    const source = typeof text === "string" ? new SourceFile(path, text) : SourceFile.fromBytes(path, text);
    modules.push(await languageOfFile(path).read(source));
  }
  return buildSuite(modules);
}

const UNSET_FLAGS = ["checkable", "checked", "focusable", "focused", "long-clickable", "password", "selected"];

const escapeXml = (text) => text.replace(/[&<"]/g, (each) => `&#${each.charCodeAt(0)};`);

/** An Android source of one column. A widget is { id?, text?, desc?, type?, children? }; an id gains its package. */
export function android(...widgets) {
  let y = 0;
  function node({ id, text = "", desc = "", type = "Button", children = [] }) {
    const top = y;
    const inside = children.length > 0 ? children.map(node).join("") : (y += 100, "");
    const attrs = {
      "class": `android.widget.${type}`,
      "package": "shop",
      text,
      "content-desc": desc,
      "resource-id": id ? `shop:id/${id}` : "",
      "clickable": String(/Button|EditText/.test(type)),
      "scrollable": String(type === "ListView"),
      ...Object.fromEntries(UNSET_FLAGS.map((flag) => [flag, "false"])),
      "enabled": "true",
      "displayed": "true",
      "bounds": `[0,${top}][1080,${y}]`,
    };
    const written = Object.entries(attrs).map(([name, value]) => `${name}="${escapeXml(value)}"`).join(" ");
    return `<${attrs.class} ${written}>${inside}</${attrs.class}>`;
  }
  return `<hierarchy rotation="0" width="1080" height="2400">${
    node({ type: "FrameLayout", children: widgets })
  }</hierarchy>`;
}

export function ios(...buttons) {
  const common = 'enabled="true" visible="true" x="0" width="390"';
  const nodes = buttons.map(([name, label], i) =>
    `<XCUIElementTypeButton type="XCUIElementTypeButton" name="${name}" label="${label}" ${common} y="${
      i * 50
    }" height="50"/>`
  );
  const app = `type="XCUIElementTypeApplication" name="Shop" ${common} y="0" height="844"`;
  return `<AppiumAUT><XCUIElementTypeApplication ${app}>${nodes.join("")}</XCUIElementTypeApplication></AppiumAUT>`;
}

const title = (text) => ({ type: "TextView", id: "title", text });

/** One screen before and after an update that renames `pay`, and takes the id from `help`. */
export const CART = android(title("Cart"), { id: "pay", text: "Pay" }, {
  id: "help",
  text: "Help",
  desc: "help_button",
});
export const NEW_CART = android(title("Cart"), { id: "checkout", text: "Pay" }, { text: "Help", desc: "help_button" });
export const UPDATE = { "old/a.xml": CART, "new/b.xml": NEW_CART };

/** A folder of `files`, whose code is under tests/, its baselines under old/ and its screens under new/. */
export function project(files) {
  const folder = tempFolder();
  for (const name of ["tests", "old", "new"]) Deno.mkdirSync(join(folder.path, name));
  for (const [name, content] of Object.entries(files)) {
    folder.write(/^(old|new)\//.test(name) ? name : `tests/${name}`, content);
  }
  return folder;
}

/** Audits the files. Gives the rows of `audit --json`, the text of each patched file, and why repairs were left out. */
export async function audited(files, isStrict = false, updateText = false) {
  using folder = project(files);
  const [tests, baseline, screens] = ["tests", "old", "new"].map((name) => join(folder.path, name));
  const audit = await auditSuite([tests], { baseline, screens, isStrict, updateText });
  const { files: changed, left } = await audit.plan();
  const rows = JSON.parse(JSON.stringify(audit.judgements.map(judgementJson)));
  return {
    rows,
    isRed: audit.judgements.some((judgement) => isFault(judgement, isStrict)),
    statuses: rows.map(({ status }) => status),
    patched: Object.fromEntries(changed.map(({ after }) => [after.path.replace(/.*\/tests\//, ""), after.text])),
    left: [...left.values()].map(({ code }) => code),
    notices: audit.notices.map(({ code, path }) => `${code} ${path.split("/").at(-1)}`),
  };
}
