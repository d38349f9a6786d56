import { Refusal } from './errors';

/** A request's body, refused as soon as it is seen to be too large. */
export async function bodyOf(request: Request, maxBytes: number): Promise<Blob> {
  const kB = Math.round(maxBytes / 1024);
  const tooLarge = new Refusal(
    'too-large',
    `Send at most ${kB < 1024 ? `${kB} kB` : `${Math.round(kB / 1024)} MB`} at once.`,
  );
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge;
  let size = 0;
  const counted = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, stream) =>
      (size += chunk.length) > maxBytes ? stream.error(tooLarge) : stream.enqueue(chunk),
  });
  return new Response(request.body?.pipeThrough(counted)).blob();
}
