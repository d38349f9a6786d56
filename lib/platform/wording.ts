// These avoid Intl where they can: loading its data takes a twentieth of `pilotage check`'s time.

/** A count that is not to be given. */
export const SOME = Infinity;

/** `1 note`, `1,181 notes`, `some notes`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  if (count === SOME) return `some ${many}`;
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? one : many}`;
}

/** `a, b and c`, or past `most` of them `a, b and 7 more`. */
export function listed(words: string[], most = 6, last = 'and'): string {
  const shown =
    words.length > most ? [...words.slice(0, most - 1), `${words.length - most + 1} more`] : words;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${last} ${shown.at(-1)}`;
}

/** Also without control characters, which a header or iCalendar has no way to write. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ');
}

/** At most `length` long, with an ellipsis if it had to be cut. */
export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

/**
 * `Move {volume}` becomes `Move 2 volumes`, or with no count `Move volumes`. An odd plural is `{class|classes}`.
 * ` in {place}` is said only of several.
 */
export function withCount(template: string, count: number | null): string {
  const telling = count !== null && count > 1 ? template : template.replace(' in {place}', '');
  return telling.replace(/\{([^{}|]+)(?:\|([^{}]+))?\}/g, (_, one: string, many: string = `${one}s`) =>
    count === null ? many : counted(count, one, many),
  );
}
