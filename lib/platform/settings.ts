import { isIPv6 } from 'node:net';
import path from 'node:path';
import envPaths from 'env-paths';
import * as z from 'zod';
import { withPostgresSslModes } from './database/url';
import { memoize } from './memoize';
import { accessSettings, type AccessSettings } from './settings-access';
import { mailSettings, type MailSettings } from './settings-mail';

export const runsAsRoot = process.getuid?.() === 0;

const PORT_ERROR = 'PORT must be a number from 1 to 65535.';

const ALLOW_ERROR =
  'PILOTAGE_OUTBOUND_ALLOW must be hosts with commas between them, such as hooks.internal,10.0.0.7:8443.';

/** As a URL has it, with its port if one is given. */
const allowedHost = z.string().transform((text, context) => {
  const [, host = text, port = ''] = isIPv6(text) ? [text, `[${text}]`] : (/^(.*?)(:\d+)?$/.exec(text) ?? []);
  const url = /[/@*?#]/.test(text) ? null : URL.parse(`http://${host}`);
  if (url) return url.hostname + port;
  context.addIssue(ALLOW_ERROR);
  return z.NEVER;
});

const environment = z.object({
  PORT: z.coerce.number(PORT_ERROR).int(PORT_ERROR).min(1, PORT_ERROR).max(65535, PORT_ERROR).default(3000),
  HOST: z.string().default('127.0.0.1'),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'DATABASE_URL must look like postgresql://user:password@host/database.')
    .transform(withPostgresSslModes)
    .optional(),
  PILOTAGE_DATA_DIR: z.string().optional(),
  PILOTAGE_URL: z
    .url({ protocol: /^https?$/, error: 'PILOTAGE_URL must look like https://pilotage.example.com.' })
    .optional(),
  PILOTAGE_UPSTREAM: z.string().optional(),
  PILOTAGE_OUTBOUND_ALLOW: z
    .string()
    .transform((text) => text.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(allowedHost))
    .default([]),
});

const NAMES = Object.keys({ ...environment.shape, ...accessSettings.in.shape, ...mailSettings.in.shape });

export interface Settings extends AccessSettings {
  port: number;
  host: string;
  /** Null: use the embedded Postgres. */
  databaseUrl: string | null;
  dataDir: string;
  /** The address that people open, without a trailing slash. */
  url: string;
  /** Whether the operator gave `url`. If not, it is a guess from where the server listens. */
  urlIsSet: boolean;
  /** A mirror's folder or URL, or `off`. Null: GitHub. */
  upstream: string | null;
  /** Null: no mail is sent. */
  mail: MailSettings | null;
  /** The loopback or private hosts that a destination may name. */
  outboundAllow: string[];
}

export function readSettings(env: Record<string, string | undefined> = process.env): Settings {
  // Compose and Helm pass an unset variable as an empty one.
  return settingsFrom(Object.fromEntries(NAMES.map((name) => [name, env[name] || undefined])));
}

/** Every request reads the settings, and parsing them takes as long as a query. */
const settingsFrom = memoize(
  (set) => JSON.stringify(set),
  (set: Record<string, string | undefined>): Settings => {
    const given = environment.parse(set);
    return {
      ...accessSettings.parse(set),
      port: given.PORT,
      host: given.HOST,
      databaseUrl: given.DATABASE_URL ?? null,
      dataDir: path.resolve(/* turbopackIgnore: true */ given.PILOTAGE_DATA_DIR ?? defaultDataDir()),
      url: new URL(given.PILOTAGE_URL ?? `http://${urlHost(given.HOST)}:${given.PORT}`).origin,
      urlIsSet: given.PILOTAGE_URL !== undefined,
      upstream: given.PILOTAGE_UPSTREAM ?? null,
      mail: mailSettings.parse(set),
      outboundAllow: given.PILOTAGE_OUTBOUND_ALLOW,
    };
  },
);

/** The address for links that leave the app: the configured one, or else the one that this request reached it by. */
export function addressFor(headers: Pick<Headers, 'get'>): string {
  const { url, urlIsSet } = readSettings();
  const host = headers.get('host');
  return urlIsSet || !host ? url : `http://${host}`;
}

function defaultDataDir(): string {
  return runsAsRoot ? '/var/lib/pilotage' : envPaths('pilotage', { suffix: '' }).data;
}

function urlHost(host: string): string {
  if (host === '0.0.0.0' || host === '::') return 'localhost';
  return host.includes(':') ? `[${host}]` : host;
}
