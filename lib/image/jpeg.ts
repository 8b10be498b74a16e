import decode, { init as initDecoder } from "@jsquash/jpeg/decode.js";
import encode, { init as initEncoder } from "@jsquash/jpeg/encode.js";
import { compileOnce, MAX_KEPT_PIXELS } from "./compile.ts";
import { bytesOf, type Raster } from "./raster.ts";

const compiledDecoder = compileOnce(() => import("./wasm/jpeg_decoder.ts"));
const compiledEncoder = compileOnce(() => import("./wasm/jpeg_encoder.ts"));
let decoderReady: Promise<void> | undefined;
let encoderReady: Promise<void> | undefined;

/**
 * Settings that make Emscripten use our compiled module instead of loading a file. They also turn its printing off,
 * since standard output carries JSON-RPC.
 */
function settingsFor(module: WebAssembly.Module): object {
  return {
    print(): void {},
    printErr(): void {},
    locateFile: (name: string): string => name,
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object {
      const instance = new WebAssembly.Instance(module, imports);
      done(instance);
      return instance.exports;
    },
  };
}

async function startDecoder(): Promise<void> {
  await initDecoder(settingsFor(await compiledDecoder()));
}

export async function decodeJpeg(bytes: Uint8Array): Promise<Raster> {
  await (decoderReady ??= startDecoder());
  try {
    const { width, height, data } = await decode(bytes.slice().buffer);
    if (width * height > MAX_KEPT_PIXELS) decoderReady = startDecoder();
    return { width, height, pixels: new Uint32Array(data.buffer, data.byteOffset, width * height) };
  } catch (error) {
    // libjpeg reports an error by calling exit(), which frees no memory, so the decoder is replaced.
    decoderReady = startDecoder();
    throw error;
  }
}

/** The encoder options that measured fastest. Turning `optimize_coding` off as well doubles the time. */
const FASTEST_OPTIONS = { baseline: true, progressive: false, auto_subsample: false, chroma_subsample: 2 };

export async function encodeJpeg(raster: Raster, quality: number): Promise<Uint8Array> {
  await (encoderReady ??= compiledEncoder().then((module) => initEncoder(settingsFor(module))));
  const image = { width: raster.width, height: raster.height, data: bytesOf(raster) } as unknown as ImageData;
  return new Uint8Array(await encode(image, { ...FASTEST_OPTIONS, quality }));
}
