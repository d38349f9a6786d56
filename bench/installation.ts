import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';

export const COMMAND = path.resolve(import.meta.dirname, '../bin/pilotage.js');
const PROBE = new URL('probe.js', import.meta.url).href;

interface Launched {
  child: ChildProcessWithoutNullStreams;
  closed: Promise<unknown>;
  output: string;
}

export interface Finished {
  output: string;
  seconds: number;
  /** Of the command's own process, without Postgres. */
  peakMb: number;
}

/** The real command and the production build, on a scratch data folder. */
export class Installation {
  private readonly folder = mkdtempSync(path.join(tmpdir(), 'pilotage-bench-'));
  private readonly running = new Set<Launched>();
  private server: Promise<{ url: string; process: Launched }> | undefined;

  constructor(private readonly upstream: string) {}

  /** Runs a command to its end, and throws if it fails. */
  async run(args: string[]): Promise<Finished> {
    const started = performance.now();
    const command = this.launch(args, { PILOTAGE_UPSTREAM: this.upstream });
    await command.closed;
    const seconds = (performance.now() - started) / 1000;
    const { child, output } = command;
    if (child.exitCode !== 0) throw new Error(`pilotage ${args.join(' ')} failed:\n${output}`);
    return { output, seconds, peakMb: Number([...output.matchAll(/^peak-kb (\d+)/gm)].at(-1)?.[1]) / 1024 };
  }

  /** Starts the server if it isn't running, and gives its address. */
  async serve(): Promise<string> {
    return (await (this.server ??= this.startServer())).url;
  }

  async stop(): Promise<void> {
    const server = (await this.server)?.process;
    this.server = undefined;
    server?.child.kill('SIGINT');
    await server?.closed;
  }

  /** The server's memory now, and the processor time that it has used, without Postgres. */
  async probe(): Promise<{ cpuMs: number; mb: number }> {
    const server = (await (this.server ??= this.startServer())).process;
    const from = server.output.length;
    server.child.kill('SIGUSR2');
    for (;;) {
      const [, reading] = /^probe (.*)\n/m.exec(server.output.slice(from)) ?? [];
      if (reading) return JSON.parse(reading);
      await sleep(10);
    }
  }

  get databaseUrl(): string {
    const read = (file: string): string => readFileSync(path.join(this.folder, 'data', file), 'utf8');
    return `postgresql://pilotage:${read('postgres-password')}@127.0.0.1:${read('run/port')}/postgres`;
  }

  async destroy(): Promise<void> {
    for (const { child } of this.running) child.kill('SIGINT');
    await Promise.all([...this.running].map(({ closed }) => closed));
    rmSync(this.folder, { recursive: true, force: true });
  }

  private async startServer(): Promise<{ url: string; process: Launched }> {
    const port = await getPort({ host: '127.0.0.1' });
    // A sync in the background would be measured along with the requests.
    const server = this.launch(['serve'], { PORT: String(port), PILOTAGE_UPSTREAM: 'off' });
    while (!server.output.includes('is running')) {
      if (!this.running.has(server)) throw new Error(`The server did not start:\n${server.output}`);
      await sleep(50);
    }
    return { url: `http://127.0.0.1:${port}`, process: server };
  }

  private launch(args: string[], settings: Record<string, string>): Launched {
    const unset = { DATABASE_URL: '', HOST: '', PILOTAGE_URL: '' };
    const child = spawn(process.execPath, ['--import', PROBE, COMMAND, ...args], {
      env: {
        ...process.env,
        ...unset,
        PILOTAGE_OUTBOUND_ALLOW: '127.0.0.1',
        PILOTAGE_DATA_DIR: path.join(this.folder, 'data'),
        ...settings,
      },
    });
    const launched: Launched = {
      child,
      closed: once(child, 'close').then(() => this.running.delete(launched)),
      output: '',
    };
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (launched.output += text));
    this.running.add(launched);
    return launched;
  }
}
