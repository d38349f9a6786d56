import { groupBy } from '@/lib/platform/collections';
import { listed, shortened } from '@/lib/platform/wording';
import type { Remark } from './model';

/** What is said of many lines is said once. */
export function merged(remarks: Remark[]): Remark[] {
  return [...groupBy(remarks, ({ text }) => text)].map(([text, same]) => ({
    lines: same.flatMap(({ lines }) => lines),
    text,
  }));
}

export function sentenceOf({ lines, text }: Remark): string {
  return lines.length === 0 ? text : `${placeOf(lines)}: ${text}`;
}

/** `Lines 2 and 5–9` */
export function placeOf(lines: number[]): string {
  const starts = lines.filter((line, at) => lines[at - 1] !== line - 1);
  const ends = lines.filter((line, at) => lines[at + 1] !== line + 1);
  const runs = starts.map((start, at) => (start === ends[at] ? String(start) : `${start}–${ends[at]}`));
  return `Line${lines.length > 1 ? 's' : ''} ${listed(runs)}`;
}

export function quoted(text: string): string {
  return `“${shortened(text, 60)}”`;
}
