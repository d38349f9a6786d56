/** Rows as columns. A cell may be what someone typed, and could otherwise steer the terminal. */
export function aligned(given: string[][]): string {
  const rows = given.map((row) => row.map((cell) => cell.replace(/\p{Control}/gu, '')));
  const widths = rows.reduce<number[]>(
    (most, row) => row.map((cell, at) => Math.max(cell.length, most[at] ?? 0)),
    [],
  );
  return rows
    .map((row) =>
      row
        .map((cell, at) => cell.padEnd(widths[at] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
