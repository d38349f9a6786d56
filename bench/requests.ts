import { percentile } from './figure';

/** Node needs a few dozen requests to compile a page's code. */
const WARM_UP_ROUNDS = 8;
const ROUNDS = 15;

/** The milliseconds until each reply's last byte, one request at a time, over several rounds. */
export async function timeRequests<Request extends { url: string; init?: RequestInit }>(
  requests: Request[],
): Promise<{ request: Request; ms: number }[]> {
  const samples: { request: Request; ms: number }[] = [];
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const request of requests) {
      const started = performance.now();
      const response = await fetch(request.url, request.init);
      await response.arrayBuffer();
      if (!response.ok) throw new Error(`${request.url} answered ${response.status}.`);
      if (round >= 0) samples.push({ request, ms: performance.now() - started });
    }
  }
  return samples;
}

/** Times the requests, and gives a function from a name to its median. */
export async function mediansOf(
  requests: { name: string; url: string; init?: RequestInit }[],
): Promise<(name: string) => number> {
  const samples = await timeRequests(requests);
  return (name) =>
    percentile(
      samples.flatMap(({ request, ms }) => (request.name === name ? ms : [])),
      50,
    );
}
