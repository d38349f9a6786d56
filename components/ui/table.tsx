import { clsx } from 'clsx';
import type { ReactNode } from 'react';

interface Props {
  label: string;
  columns: ReactNode[];
  /** On a phone, a row's cells flow like text, under no heads. They must speak for themselves, or have a `data-label`. */
  stacks?: boolean;
  className?: string;
  /** The rows. */
  children: ReactNode;
}

/** Scrolls sideways where it doesn't fit. */
export function Table({ label, columns, stacks, className, children }: Props): ReactNode {
  return (
    <div role="group" aria-label={label} tabIndex={0} className="card relative overflow-x-auto">
      <table
        aria-label={label}
        className={clsx(
          'w-full text-left [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-2',
          stacks && 'max-md:stacked',
          className,
        )}
      >
        <thead className="text-muted border-b text-xs whitespace-nowrap">
          <tr>
            {columns.map((column, index) => (
              <th key={index} scope="col" className="font-medium">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y">{children}</tbody>
      </table>
    </div>
  );
}
