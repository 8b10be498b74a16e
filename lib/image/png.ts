// Decodes and encodes PNG by calling the WASM of @jsquash/png directly. The package's own wrapper keeps one instance
// for ever, and a failed decode never frees that instance's stack and heap. Here a failed instance is discarded.
import { compileOnce, MAX_KEPT_PIXELS } from "./compile.ts";
import { bytesOf, type Raster } from "./raster.ts";

interface Exports {
  memory: WebAssembly.Memory;
  decode(pointer: number, length: number): number;
  encode(result: number, pointer: number, length: number, width: number, height: number, bitDepth: number): void;
  __wbindgen_malloc(length: number, align: number): number;
  __wbindgen_free(pointer: number, length: number, align: number): void;
}

class PngCodec {
  readonly #wasm: Exports;
  #decoded?: Raster;

  constructor(module: WebAssembly.Module) {
    const wbg: WebAssembly.ModuleImports = {};
    // The import that receives the decoded pixels is matched by prefix, since its name ends in a hash of the build. The
    // other imports report an error, or serve 16-bit output, which is never requested.
    for (const { name } of WebAssembly.Module.imports(module)) {
      wbg[name] = name.startsWith("__wbg_newwithownedu8clampedarray")
        ? (pointer: number, length: number, width: number, height: number): void => {
          this.#decoded = {
            width,
            height,
            pixels: new Uint32Array(this.#wasm.memory.buffer, pointer >>> 0, length / 4),
          };
        }
        : (): never => {
          throw new Error("The PNG codec failed");
        };
    }
    this.#wasm = new WebAssembly.Instance(module, { wbg }).exports as unknown as Exports;
  }

  decode(bytes: Uint8Array): Raster {
    this.#wasm.decode(this.#copyIn(bytes), bytes.length);
    const raster = this.#decoded!;
    this.#decoded = undefined;
    return raster;
  }

  free({ pixels }: Raster): void {
    this.#wasm.__wbindgen_free(pixels.byteOffset, pixels.byteLength, 1);
  }

  encode(raster: Raster): Uint8Array {
    const bytes = bytesOf(raster);
    const result = this.#wasm.__wbindgen_malloc(8, 1);
    this.#wasm.encode(result, this.#copyIn(bytes), bytes.length, raster.width, raster.height, 8);
    const [pointer, length] = new Uint32Array(this.#copyOutAndFree(result, 8));
    return new Uint8Array(this.#copyOutAndFree(pointer, length));
  }

  /** Copies bytes into the codec's memory, and returns their address. The codec frees them. */
  #copyIn(bytes: Uint8Array): number {
    const pointer = this.#wasm.__wbindgen_malloc(bytes.length, 1) >>> 0;
    new Uint8Array(this.#wasm.memory.buffer).set(bytes, pointer);
    return pointer;
  }

  #copyOutAndFree(pointer: number, length: number): ArrayBuffer {
    const copy = new Uint8Array(this.#wasm.memory.buffer, pointer >>> 0, length).slice();
    this.#wasm.__wbindgen_free(pointer, length, 1);
    return copy.buffer;
  }
}

const compiled = compileOnce(() => import("./wasm/png.ts"));

/** Keeps one codec for reuse. It is held weakly, so that its 25 MB can be freed between screenshots. */
class CodecPool {
  #idle?: WeakRef<PngCodec>;

  async acquire(): Promise<PngCodec> {
    const module = await compiled();
    const codec = this.#idle?.deref() ?? new PngCodec(module);
    this.#idle = undefined;
    return codec;
  }

  release(codec: PngCodec): void {
    this.#idle = new WeakRef(codec);
  }
}

// There are two pools because an encode may grow its codec's memory, which would detach the pixels of a decoded image.
const decoders = new CodecPool();
const encoders = new CodecPool();

/**
 * Decodes a PNG. The pixels stay in the codec's memory, and are valid until the result is disposed of. Copying them out
 * would leave the system's allocator holding several times their size.
 */
export async function decodePng(bytes: Uint8Array): Promise<Raster & Disposable> {
  const codec = await decoders.acquire();
  const raster = codec.decode(bytes);
  return {
    ...raster,
    [Symbol.dispose](): void {
      codec.free(raster);
      if (raster.width * raster.height <= MAX_KEPT_PIXELS) decoders.release(codec);
    },
  };
}

export async function encodePng(raster: Raster): Promise<Uint8Array> {
  const codec = await encoders.acquire();
  const bytes = codec.encode(raster);
  encoders.release(codec);
  return bytes;
}
