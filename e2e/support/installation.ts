import { spawn, type ChildProcess, type SpawnOptionsWithoutStdio } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect } from '@playwright/test';
import getPort from 'get-port';
import { writeMirror } from '../../lib/testing/changelogs';

const COMMAND = path.resolve(import.meta.dirname, '../../bin/pilotage.js');

/** These processes end before V8's optimising compilers have paid for themselves. */
const NO_OPTIMISING = ['--no-opt', '--liftoff-only'];

/** Pilotage as an operator runs it: the real command, on a data folder and a mirror of its own. */
export class Installation {
  readonly folder = mkdtempSync(path.join(tmpdir(), 'pilotage-e2e-'));
  readonly mirror = writeMirror(path.join(this.folder, 'mirror'));
  /** What the server has printed since it was last started. */
  output = '';
  /** The last one that it printed. */
  setupLink = '';
  /** The command to run, if not this checkout's, and as whom or where. */
  command = [process.execPath, ...NO_OPTIMISING, COMMAND];
  options: SpawnOptionsWithoutStdio = {};
  private server: ChildProcess | null = null;

  private constructor(
    readonly port: number,
    readonly env: Record<string, string>,
  ) {}

  static async create(env: Record<string, string> = {}) {
    return new Installation(await getPort({ host: '127.0.0.1' }), { ...env });
  }

  get url() {
    return `http://127.0.0.1:${this.port}`;
  }

  get dataDir() {
    return path.join(this.folder, 'data');
  }

  get isRunning() {
    return this.server?.exitCode === null && !this.server.signalCode;
  }

  /** As when whatever collects its log has died. */
  closeOutput() {
    this.server?.stdout?.destroy();
    this.server?.stderr?.destroy();
  }

  /** Starts the server without waiting for it. */
  launch() {
    this.output = '';
    const server = (this.server = this.spawn(['serve']));
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (this.output += chunk));
    return server;
  }

  async start() {
    const server = this.launch();
    await expect
      .poll(() => this.output.includes('is running') || server.exitCode !== null, {
        timeout: 170_000,
        intervals: [50],
      })
      .toBe(true);
    expect(this.output).toContain('is running');
    this.setupLink = /http\S+\/setup\/\S+/.exec(this.output)?.[0] ?? this.setupLink;
    return this;
  }

  /** Gives the exit code. */
  async stop(signal: NodeJS.Signals = 'SIGINT') {
    const server = this.server;
    this.server = null;
    if (!server || server.exitCode !== null || server.signalCode) return server?.exitCode;
    server.kill(signal);
    return (await once(server, 'exit'))[0];
  }

  /** Runs a command to its end, if need be under another that starts it. */
  async run(args: string[], env: Record<string, string> = {}, under: string[] = []) {
    const child = this.spawn(args, env, under);
    const result = { stdout: '', stderr: '' };
    child.stdout.on('data', (chunk) => (result.stdout += chunk));
    child.stderr.on('data', (chunk) => (result.stderr += chunk));
    child.stdin.end();
    const [code] = await once(child, 'close');
    return { ...result, code };
  }

  async destroy() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  private spawn(args: string[], env: Record<string, string> = {}, under: string[] = []) {
    const [program, ...words] = [...under, ...this.command, ...args];
    const own = { PORT: String(this.port), PILOTAGE_DATA_DIR: this.dataDir, PILOTAGE_UPSTREAM: this.mirror };
    const unset = { DATABASE_URL: '', HOST: '', PILOTAGE_URL: '', PILOTAGE_SMTP_URL: '' };
    return spawn(program!, words, {
      ...this.options,
      env: { ...process.env, ...unset, ...own, ...this.env, ...env },
    });
  }
}
