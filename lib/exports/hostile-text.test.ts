import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import ICAL from 'ical.js';
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import readExcelFile from 'read-excel-file/node';
import { describe, expect, it } from 'vitest';
import { sampleDocument } from '@/lib/testing/export-sample';
import { toCsvFile } from './csv';
import { toIcsFile } from './ics';
import { toMarkdownFile } from './markdown/file';
import { toXlsxFile } from './xlsx';

const PIECES =
  String.raw`= + - @ @octocat @org/team #12 a/b#3 GH-7 deadbeef1 $x$ :tada: https://example.com/a www.example.com
  a@example.com * ** _ ~~ # > | \ [ ] ( ) [x] [^1] [!NOTE] ![a](b) <b> </details> <!-- &amp; &#64;x " ' , ; : . 1. 1.30 1e3 --- ===
  =SUM(A1) ＝ ]]> BEGIN:VEVENT \n word é 日本 😀`.split(/\s+/);
const SPACES = [
  ' ',
  '    ',
  '\t',
  '\n',
  '\n\n',
  '\r',
  '\r\n',
  '\u2028',
  '\u0001',
  '\u001b',
  '\u0085',
  '\uFFFF',
  '`',
  '```',
];
const hostile = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...PIECES), weight: 2 }, fc.constantFrom(...SPACES)), {
    minLength: 1,
    maxLength: 10,
  })
  .map((pieces) => pieces.join(''))
  .filter((text) => visible(text) !== '');
const SUBJECTS = ['plan', 'fleet', 'rollout', 'wave'] as const;
const subjects = fc.constantFrom(...SUBJECTS);
const runs = (numRuns: number) => ({ seed: 130, numRuns });

function visible(text: string) {
  return text.replace(/[\s\p{Cc}\uFFFF`]/gu, '');
}

function nodesOf(node: Nodes): Nodes[] {
  return [node, ...('children' in node ? node.children.flatMap(nodesOf) : [])];
}

function readMarkdown(text: string, subject: (typeof SUBJECTS)[number]) {
  const file = toMarkdownFile(sampleDocument(text, subject));
  const nodes = nodesOf(fromMarkdown(file, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }));
  const markup = nodes
    .filter(({ type }) => !['text', 'inlineCode', 'break'].includes(type))
    .map((node) =>
      [
        node.type,
        'checked' in node && node.checked,
        'url' in node && node.url,
        node.type === 'html' && node.value,
      ].join(),
    );
  const valuesOf = (...types: string[]) =>
    nodes.flatMap((node) => ('value' in node && types.includes(node.type) ? node.value : []));
  return { markup, prose: valuesOf('text'), shown: visible(valuesOf('text', 'inlineCode').join('')) };
}

describe("people's text, wherever it can stand", () => {
  it('adds no markup to Markdown, pings nobody, and can still be read', () => {
    const tame = Object.fromEntries(SUBJECTS.map((subject) => [subject, readMarkdown('TAME', subject)]));
    const property = fc.property(hostile, subjects, (text, subject) => {
      const { markup, prose, shown } = readMarkdown(text, subject);
      expect(markup).toEqual(tame[subject]!.markup);
      expect(prose.filter((value) => /@|#\d|GH-\d|\$|:tada:|\bdeadbeef1\b|\[!/.test(value))).toEqual([]);
      expect(shown).toBe(tame[subject]!.shown.split('TAME').join(visible(text)));
    });
    fc.assert(property, runs(120));
  }, 60_000);
});

describe.each(['plan', 'rollout'] as const)("people's text in a %s", (subject) => {
  it('is never a formula or a number in CSV, and stays in its cell', () => {
    const read = (text: string): Record<string, string>[] =>
      parse(toCsvFile(sampleDocument(text, subject)), { bom: true, columns: true });
    const records = read('TAME').map((row) => row.Record);
    const property = fc.property(hostile, (text) => {
      const rows = read(text);
      expect(rows.map((row) => row.Record)).toEqual(records);
      expect(rows.flatMap(Object.values).filter((cell) => /^\s*[=+\-@＝]|^[\t\r]/.test(cell))).toEqual([]);
      for (const { Cluster } of rows) {
        expect([text, `'${text}`]).toContain(Cluster);
        expect(Number(Cluster)).toBeNaN();
      }
    });
    fc.assert(property, runs(100));
  }, 60_000);

  it('is text in a workbook that still opens', async () => {
    const property = fc.asyncProperty(hostile, async (text) => {
      const sheets = await readExcelFile(Buffer.from(await toXlsxFile(sampleDocument(text, subject))));
      const comments = sheets.find(({ sheet }) => sheet === 'Comments')!.data.slice(1);
      expect(comments).toHaveLength(3);
      for (const [cluster, , , author, , body] of comments)
        expect([cluster, author, body].map((cell) => visible(cell as string))).toEqual(
          Array(3).fill(visible(text)),
        );
    });
    await fc.assert(property, runs(15));
  }, 60_000);

  it('adds no event, property or HTML to a calendar', () => {
    const read = (text: string) =>
      new ICAL.Component(ICAL.parse(toIcsFile(sampleDocument(text, subject)))).getAllSubcomponents();
    const shapeOf = (events: ICAL.Component[]) =>
      events.map((event) => event.getAllProperties().map(({ name }) => name));
    const shape = shapeOf(read('TAME'));
    const property = fc.property(hostile, (text) => {
      const events = read(text);
      expect(shapeOf(events)).toEqual(shape);
      const { summary, description } = events
        .map((event) => new ICAL.Event(event))
        .findLast((event) => event.summary.endsWith('(blocked)'))!;
      expect(visible(summary)).toBe(`${visible(text)}:${visible(text)}(blocked)`);
      expect(summary + description.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
      expect(description).not.toMatch(/[<>]/);
    });
    fc.assert(property, runs(100));
  }, 60_000);
});
