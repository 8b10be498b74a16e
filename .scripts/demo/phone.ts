// Stands in for Appium and a phone: just enough WebDriver to show the demo's screens and to tap through them.
import { XmlDocument, type XmlElement } from "libxml2-wasm";
import { fill, outline, WHITE } from "../../lib/image/draw.ts";
import { encodePng } from "../../lib/image/png.ts";
import { blankRaster, OPAQUE } from "../../lib/image/raster.ts";
import { SCREENS } from "./screens.ts";

export const ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf";

export type View = Record<string, string>;

interface Body {
  using: string;
  value: string;
  capabilities: { alwaysMatch: object };
}

const DEVICE = { platformName: "Android", automationName: "UiAutomator2", appPackage: "com.example.shop" };

const FIXED_ANSWERS: Record<string, unknown> = {
  "POST /element/other/click": null,
  "GET /appium/settings": {},
  "GET /timeouts": { command: 60_000, implicit: 0 },
  "GET /context": "NATIVE_APP",
  "GET /contexts": ["NATIVE_APP"],
};

const answer = (value: unknown) => Response.json({ value });
const refuse = (error: string) => Response.json({ value: { error, message: error } }, { status: 404 });

export function rectOf({ bounds }: View): { x: number; y: number; width: number; height: number } {
  const [x, y, right, bottom] = bounds.match(/\d+/g)!.map(Number);
  return { x, y, width: right - x, height: bottom - y };
}

function xpathOf({ using, value }: Body): string {
  if (using === "xpath") return value;
  if (using === "accessibility id") return `//*[@content-desc="${value}"]`;
  return `//*[@resource-id="${value.replace(/^new UiSelector\(\)\.resourceId\("(.*)"\)$/, "$1")}"]`;
}

function wireframe(views: View[]): Promise<Uint8Array> {
  const screen = rectOf(views[0]);
  const raster = blankRaster(screen);
  fill(raster, screen, WHITE);
  for (const view of views) outline(raster, rectOf(view), 2, OPAQUE);
  return encodePng(raster);
}

export class Phone implements AsyncDisposable {
  #sources = SCREENS.map(({ source }) => source);
  /** Each session's capabilities, and the index of the screen that it shows. */
  #sessions = new Map<string, { capabilities: object; screen: number }>();
  #server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => this.#serve(request));
  readonly url: string = `http://127.0.0.1:${this.#server.addr.port}`;
  /** A PNG to give in place of a wireframe. */
  screenshot?: Uint8Array;

  /** Installs a build of the app in which an id or a text is different. */
  change(before: string, after: string): void {
    this.#sources = this.#sources.map((source) => source.replaceAll(before, () => after));
  }

  views(xpath = "//*[@bounds]", screen = 0): View[] {
    using document = XmlDocument.fromString(this.#sources[screen]);
    const found = document.find(xpath) as XmlElement[];
    return found.map(({ attrs }) => Object.fromEntries(attrs.map(({ name, value }) => [name, value])));
  }

  async #serve(request: Request): Promise<Response> {
    const { pathname } = new URL(request.url);
    const body: Body = JSON.parse(await request.text() || "{}");
    if (pathname === "/appium/sessions") {
      return answer([...this.#sessions].map(([id, { capabilities }]) => ({ id, capabilities })));
    }
    if (pathname === "/session") {
      const session = { sessionId: crypto.randomUUID(), capabilities: { ...DEVICE, ...body.capabilities.alwaysMatch } };
      this.#sessions.set(session.sessionId, { capabilities: session.capabilities, screen: 0 });
      return answer(session);
    }
    const [, id, path] = pathname.match(/^\/session\/([^/]+)(.*)/) ?? [];
    if (!this.#sessions.has(id)) return refuse(id ? "invalid session id" : "unknown command");
    return await this.#inSession(id, `${request.method} ${path}`, body);
  }

  async #inSession(id: string, command: string, body: Body): Promise<Response> {
    const session = this.#sessions.get(id)!;
    const { exit } = SCREENS[session.screen];
    // Only a tap on the screen's exit changes anything, so two handles are enough.
    const handleOf = ({ text }: View) => ({ [ELEMENT_KEY]: text === exit ? "exit" : "other" });
    const found = () => this.views(xpathOf(body), session.screen).map(handleOf);
    switch (command) {
      case "POST /element/exit/click":
        session.screen++;
        return answer(null);
      case "DELETE ":
        this.#sessions.delete(id);
        return answer(null);
      case "GET /appium/capabilities":
        return answer({ capabilities: session.capabilities });
      case "GET /source":
        return answer(this.#sources[session.screen]);
      case "GET /screenshot":
        return answer((this.screenshot ?? await wireframe(this.views(undefined, session.screen))).toBase64());
      case "POST /element":
        return found().length > 0 ? answer(found()[0]) : refuse("no such element");
      case "POST /elements":
        return answer(found());
      default:
        return command in FIXED_ANSWERS ? answer(FIXED_ANSWERS[command]) : refuse("unknown command");
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#server.shutdown();
  }
}
