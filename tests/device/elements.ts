// Reads a session's elements and their rectangles without using any code from lib/. The elements are in document order,
// so an element's index is its `node` number.
import { XmlDocument } from "libxml2-wasm";

function rectOf({ bounds, x, y, width, height }) {
  const [left, top, right, bottom] = bounds?.match(/-?\d+/g)?.map(Number) ?? [];
  if (bottom !== undefined) return { x: left, y: top, width: right - left, height: bottom - top };
  const rect = { x: Number(x), y: Number(y), width: Number(width), height: Number(height) };
  return Object.values(rect).every(Number.isFinite) ? rect : undefined;
}

function nativeElements(source) {
  // WinAppDriver declares an encoding that the text does not have.
  const document = XmlDocument.fromString(source.replace(/^<\?xml[^>]*>/, ""));
  try {
    return document.find("//*").map((element) => {
      const attrs = Object.fromEntries(element.attrs.map(({ name, value }) => [name, value]));
      return { markup: JSON.stringify([element.name, attrs]), rect: () => rectOf(attrs) };
    });
  } finally {
    document.dispose();
  }
}

/** A page's source holds no geometry, so the browser is asked. */
async function webElements(session) {
  const ids = await session.findAll("xpath", "//*");
  return ids.map((id) => ({ id, rect: () => session.get(`/element/${id}/rect`) }));
}

/** Each element has `rect()`. It also has `markup` on a native screen, or `id` on a web page. */
export async function readElements(session) {
  const source = await session.get("/source");
  return /^\s*<(html|!doctype html)/i.test(source) ? await webElements(session) : nativeElements(source);
}
