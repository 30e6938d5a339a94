type Bytes = Uint8Array<ArrayBuffer>;

/** More than any data file or the engine itself, so that a link cannot fill the memory. */
const MOST_INFLATED = 32 << 20;

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function deflate(bytes: Bytes): Promise<Bytes> {
  return collect(new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip")));
}

export function inflate(bytes: Bytes): Promise<Bytes> {
  let size = 0;
  const bounded = new TransformStream<Bytes, Bytes>({
    transform(piece, out) {
      if ((size += piece.length) > MOST_INFLATED) throw new Error("it unpacks to too much");
      out.enqueue(piece);
    },
  });
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return collect(unpacked.pipeThrough(bounded));
}

async function collect(stream: ReadableStream<Bytes>): Promise<Bytes> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
