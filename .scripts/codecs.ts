// Writes each image codec's WASM into lib/image/wasm/. Run `deno task codecs` after changing a pinned version.
import { generatedModule } from "./generated.ts";

const CODECS = [
  { module: "png.ts", name: "@jsquash/png", wasm: "codec/pkg/squoosh_png_bg.wasm" },
  { module: "jpeg_decoder.ts", name: "@jsquash/jpeg", wasm: "codec/dec/mozjpeg_dec.wasm" },
  { module: "jpeg_encoder.ts", name: "@jsquash/jpeg", wasm: "codec/enc/mozjpeg_enc.wasm" },
];

/** The IJG licence asks for this sentence wherever its code ships in binary form. */
const IJG_CREDIT = "This software is based in part on the work of the Independent JPEG Group.";

async function generate({ name, wasm }: (typeof CODECS)[number]): Promise<string> {
  const entry = import.meta.resolve(`${name}/package.json`);
  const read = (path: string): Promise<string> => Deno.readTextFile(new URL(path, entry));
  const { version } = JSON.parse(await read("package.json"));
  const notices = [
    `${wasm} from ${name} ${version}, unmodified, under the licences below.`,
    ...(name === "@jsquash/jpeg" ? [IJG_CREDIT] : []),
    await read("codec/LICENSE.codec.md"),
    await read("LICENSE"),
  ];
  return generatedModule("codecs", notices, "WASM_BASE64", await Deno.readFile(new URL(wasm, entry)));
}

/** Returns the URL of each generated module, and the text that it should have for the pinned packages. */
export function codecModules(): Promise<{ url: URL; text: string }[]> {
  return Promise.all(CODECS.map(async (codec) => ({
    url: new URL(`../lib/image/wasm/${codec.module}`, import.meta.url),
    text: await generate(codec),
  })));
}

if (import.meta.main) {
  for (const { url, text } of await codecModules()) await Deno.writeTextFile(url, text);
}
