import * as z from 'zod';
import { resourceOf } from '../kinds';
import { listingsOf } from '../listings';
import type { FileReading } from '../reading';
import { countLines, type Passage } from '../syntax/document';
import type { DocumentReader } from './format';

const CUT_OFF = 'This dump is cut off or damaged here, so objects may be missing. Run its command again.';
const REWRITTEN =
  'This dump was edited or converted, so what it covers is unknown. Give it as its command wrote it.';

const FLAT_OBJECT = /^\{[^{}]{0,600}"pilotage"[^{}]{0,600}\}/gm;
/** `group/Kind`, with `/namespace/name` where one object was asked for. */
const ASKED = /^([a-z0-9.-]{0,253})\/([A-Z][A-Za-z0-9]{0,62})(\/[a-z0-9-]{1,63}\/[a-z0-9.-]{1,253})?$/;
const RELEASE = /^[a-z0-9-]{1,63}\/[a-z0-9.-]{1,63}$/;

const markSchema = z.lazy(() =>
  z.strictObject({
    pilotage: z.enum(['begin', 'listed', 'forbidden', 'failed', 'end']),
    of: z.string(),
    /** Where it was written, which shows whether any line has been lost since. */
    line: z.int().optional(),
    extractor: z.int().positive().optional(),
    at: z.string().optional(),
    uid: z.string().optional(),
    node: z.string().optional(),
  }),
);

type Mark = z.infer<typeof markSchema>;

/** Reads what lies between two marks, and gives the number of JSON values in it. */
type PassageReader = (passage: Passage, isFromHelm: boolean) => number;

/**
 * Reads a text with the marks that the commands in `../dump` put around their output. A mark speaks for the lines between
 * it and the one before. A text with no marks is one passage.
 */
export function readMarked(text: string, file: FileReading, read: PassageReader): void {
  // What the dump that has begun is of: `cluster`, `helm` or `node`.
  let dump: string | null = null;
  let previous: Mark | null = null;
  for (const { passage, mark, line } of sectionsOf(text)) {
    const isClosed = mark !== null && mark.pilotage !== 'begin';
    const gaps = file.gapCount();
    // Half of a node's flags look like clean ones.
    const values = dump === 'node' && !isClosed ? 0 : read(passage, dump === 'helm');
    const isSound = file.gapCount() === gaps;
    const isWhole =
      dump !== null && isClosed && (dump === 'node' || mark.line === (previous?.line ?? NaN) + values + 1);
    if (!isWhole && (dump !== null || (isClosed && previous === null))) file.cutOff(line, CUT_OFF);

    if (mark?.pilotage === 'begin') begin(mark, file);
    else if (mark?.pilotage === 'listed' && isWhole && isSound) list(mark, values, file);
    else if (mark?.pilotage === 'forbidden' || mark?.pilotage === 'failed') noteFailure(mark, line, file);

    if (mark?.pilotage === 'begin') dump = mark.of;
    if (mark?.pilotage === 'end') dump = null;
    previous = mark?.pilotage === 'end' ? null : mark;
    // A dump says what it covers, so the uploader's word adds nothing.
    if (mark || dump) file.kinds.clear();
  }
}

/** A mark that was changed, or is no longer a line of its own, as after `jq --slurp`. */
export const strayMark: DocumentReader = {
  matches: (document) => 'pilotage' in document && 'of' in document,
  read(_document, line, file) {
    if (!file.gaps().some(({ reason }) => reason === REWRITTEN)) file.gap(line, REWRITTEN);
  },
};

/** Each passage with the mark that follows it, and the line on which that is. The last has none. */
function* sectionsOf(text: string): Generator<{ passage: Passage; mark: Mark | null; line: number }> {
  let [start, line] = [0, 1];
  for (const { 0: found, index } of text.includes('"pilotage"') ? text.matchAll(FLAT_OBJECT) : []) {
    const mark = parseMark(found);
    if (!mark) continue;
    const end = index + found.length;
    yield {
      passage: { text: text.slice(start, index), line },
      mark,
      line: line + countLines(text, start, index),
    };
    line += countLines(text, start, end);
    start = end;
  }
  const rest = start === 0 ? 0 : countLines(text, start, text.trimEnd().length);
  yield { passage: { text: text.slice(start), line }, mark: null, line: line + rest };
}

function parseMark(text: string): Mark | undefined {
  try {
    return markSchema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

function begin({ extractor = 1, at = '', uid = '', node = '' }: Mark, file: FileReading): void {
  const { reading } = file;
  file.readAs('Pilotage dump');
  // A saved command goes on dropping the fields that its own release didn't read.
  reading.extractor = Math.min(reading.extractor, extractor);
  reading.clues.noteCollectedAt(at);
  reading.clues.noteUid(uid);
  file.isFrom(node.toLowerCase());
}

function list({ of }: Mark, objects: number, { reading: { listings } }: FileReading): void {
  const [, group = '', kind, name] = ASKED.exec(of) ?? [];
  if (of === 'helm') listings.push({ source: 'helm', kind: null });
  else if (kind && !name) listings.push(...listingsOf(kind, group));
  else if (kind && objects === 0) listings.push({ source: 'live', kind, group, object: kind + name });
}

/** Of the input it passes on only names, which a snapshot holds anyway. */
function noteFailure({ pilotage, of }: Mark, line: number, file: FileReading): void {
  const [, group, kind, name] = ASKED.exec(of) ?? [];
  const what = kind ? `${name ? kind + name : `the kind ${kind}`}${group && ` of ${group}`}` : subjectOf(of);
  if (pilotage === 'failed') {
    file.gap(line, `Reading ${what} failed. Mend the error that the command printed, and run it again.`);
  } else {
    const reason = `This account may not read ${what}. Run the command with one that may.`;
    file.gap(line, reason, 'forbidden', kind && !name ? resourceOf(kind) : undefined);
  }
}

function subjectOf(of: string): string {
  if (RELEASE.test(of)) return `the Helm release ${of}`;
  return of === 'helm' ? "Helm's releases" : of === 'node' ? "the kubelet's settings" : 'the cluster';
}
