import type { ReactNode } from 'react';

const ENDING = 14;

/** A name on one line. Where it doesn't fit it loses its middle, as clusters' names tend to differ at the end. */
export function Name({ children: name }: { children: string }): ReactNode {
  const letters = [...name];
  if (letters.length <= 2 * ENDING) return <span className="block truncate">{name}</span>;
  return (
    <span className="relative flex whitespace-pre" title={name}>
      <span className="sr-only">{name}</span>
      <span aria-hidden className="overflow-hidden text-ellipsis">
        {letters.slice(0, -ENDING).join('')}
      </span>
      <span aria-hidden>{letters.slice(-ENDING).join('')}</span>
    </span>
  );
}
