// A stand-in for JSR on loopback. It takes what `deno publish` really uploads, and serves it as a package.
import { createHash } from "node:crypto";
import { gunzipSync } from "node:zlib";
import manifest from "../../deno.json" with { type: "json" };

const BLOCK = 512;

function untar(bytes) {
  const field = (start, length) => new TextDecoder().decode(bytes.subarray(start, start + length)).split("\0")[0];
  const files = new Map();
  for (let at = 0; bytes[at];) {
    const size = parseInt(field(at + 124, 12), 8);
    files.set(field(at, 100).replace(/^\.?\/?/, "/"), bytes.subarray(at + BLOCK, at + BLOCK + size));
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return files;
}

export function startRegistry() {
  const { name, version, exports } = manifest;
  let files = new Map();

  function versionMeta() {
    const checksum = (bytes) => `sha256-${createHash("sha256").update(bytes).digest("hex")}`;
    const entries = [...files].map(([path, bytes]) => [path, { size: bytes.length, checksum: checksum(bytes) }]);
    return { exports: { ".": exports }, manifest: Object.fromEntries(entries) };
  }

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url);
    if (request.method === "POST") {
      files = untar(gunzipSync(await request.bytes()));
      return Response.json({ id: "1", status: "success", error: null });
    }
    if (/^\/api\/scopes\/[^/]+\/packages\/[^/]+$/.test(pathname)) return Response.json({});
    if (pathname === `/${name}/meta.json`) return Response.json({ versions: { [version]: {} } });
    if (pathname === `/${name}/${version}_meta.json`) return Response.json(versionMeta());
    const file = files.get(pathname.replace(`/${name}/${version}`, ""));
    return file ? new Response(file) : Response.json({ code: "notFound", message: "Not found" }, { status: 404 });
  });
  return {
    url: `http://127.0.0.1:${server.addr.port}/`,
    paths: () => [...files.keys()],
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}
