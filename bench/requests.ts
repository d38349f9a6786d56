/** Node needs a few dozen requests to compile a page's code. */
const WARM_UP_ROUNDS = 8;
const ROUNDS = 15;

/** The milliseconds until each reply's last byte, one request at a time, over several rounds. */
export async function timeRequests(urls: string[], init: RequestInit = {}): Promise<number[]> {
  const samples: number[] = [];
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const url of urls) {
      const started = performance.now();
      const response = await fetch(url, init);
      await response.arrayBuffer();
      if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
      if (round >= 0) samples.push(performance.now() - started);
    }
  }
  return samples;
}
