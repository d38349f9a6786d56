import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import * as z from 'zod';
import { messageOf, Refusal } from '@/lib/platform/errors';

// A backup is gzipped text: the signature, the manifest as one line of JSON, and then each table of the manifest as
// rows in Postgres's COPY format, closed by END_OF_TABLE. It holds no SQL.

const FORMAT = 1;
const SIGNATURE = 'pilotage-backup ';

/** No row can look like this, as COPY escapes every backslash in the data. */
export const END_OF_TABLE = '\\.';

const manifestSchema = z.object({
  /** Of the Pilotage that wrote it. */
  version: z.string(),
  takenAt: z.iso.datetime(),
  migrations: z.array(z.object({ name: z.string(), checksum: z.string() })).min(1),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()) })),
  sequences: z.array(z.object({ name: z.string(), value: z.string().regex(/^-?\d+$/) })),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type Table = Manifest['tables'][number];

export function headerOf(manifest: Manifest): string {
  return `${SIGNATURE}${FORMAT}\n${JSON.stringify(manifest)}\n`;
}

/** Reads a backup to its end, handing each table's rows to `take`, which reads them all. Refuses a damaged one. */
export async function readBackup(
  file: string,
  take: (table: Table, rows: AsyncIterable<string>) => Promise<void>,
): Promise<Manifest> {
  const lines = linesOf(file);
  const nextLine = async (): Promise<string> => {
    const { done, value } = await lines.next();
    if (done) throw damaged();
    return value;
  };
  async function* rows(): AsyncGenerator<string> {
    for (let line = await nextLine(); line !== END_OF_TABLE; line = await nextLine()) yield `${line}\n`;
  }

  try {
    if ((await nextLine()) !== `${SIGNATURE}${FORMAT}`)
      throw new Refusal(
        'invalid',
        'This backup is in a newer format. Restore it with the version that made it.',
      );
    const manifest = manifestIn(await nextLine());
    for (const table of manifest.tables) await take(table, rows());
    // Only at the very end does gzip compare its checksum.
    if (!(await lines.next()).done) throw damaged();
    return manifest;
  } finally {
    await lines.return(undefined);
  }
}

export function verifyBackup(file: string): Promise<Manifest> {
  return readBackup(file, (_, rows) => skip(rows));
}

export async function skip(rows: AsyncIterable<string>): Promise<void> {
  for await (const row of rows) void row;
}

function manifestIn(line: string): Manifest {
  try {
    return manifestSchema.parse(JSON.parse(line));
  } catch {
    throw damaged();
  }
}

/** Not readline, which also ends a line at characters that a row may hold. */
async function* linesOf(file: string): AsyncGenerator<string, void> {
  const text = pipeline(createReadStream(file), createGunzip(), () => undefined).setEncoding('utf8');
  let isBackup = false;
  let rest = '';
  try {
    for await (const chunk of text as AsyncIterable<string>) {
      if (!(isBackup ||= chunk.startsWith(SIGNATURE))) break;
      const lines = chunk.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      yield* lines;
    }
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (syscall) throw new Refusal('invalid', `Can't read ${file}: ${messageOf(error)}.`);
    if (isBackup || code === 'Z_BUF_ERROR') throw damaged();
  }
  if (!isBackup)
    throw new Refusal(
      'invalid',
      'This is not a backup of Pilotage. Give a file that `pilotage backup` wrote.',
    );
  if (rest) throw damaged();
}

function damaged(): Refusal {
  return new Refusal(
    'invalid',
    'This backup is cut off or damaged, so nothing was restored. Use another copy.',
  );
}
