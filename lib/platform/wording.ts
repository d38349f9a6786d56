let list: Intl.ListFormat | undefined;

/** `1 note`, `1,181 notes`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** `a, b and c`, or past `most` of them `a, b and 7 more`. */
export function listed(words: string[], most = 6): string {
  const shown =
    words.length > most ? [...words.slice(0, most - 1), `${words.length - most + 1} more`] : words;
  return (list ??= new Intl.ListFormat('en-GB')).format(shown);
}
