import { Refusal } from './errors';

export function lengthOf({ headers }: Request): number | undefined {
  return Number(headers.get('content-length')) || undefined;
}

/** A request's body, refused as soon as it is seen to be too large. */
export async function bodyOf(request: Request, maxBytes: number): Promise<Blob> {
  const kB = Math.round(maxBytes / 1024);
  const tooLarge = new Refusal(
    'too-large',
    `Send at most ${kB < 1024 ? `${kB} kB` : `${Math.round(kB / 1024)} MB`} at once.`,
  );
  if ((lengthOf(request) ?? 0) > maxBytes) throw tooLarge;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const collect = new WritableStream<Uint8Array<ArrayBuffer>>({
    write(chunk) {
      size += chunk.length;
      if (size > maxBytes) throw tooLarge;
      chunks.push(chunk);
    },
  });
  await request.body?.pipeTo(collect);
  return new Blob(chunks);
}
