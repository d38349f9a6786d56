import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Link } from './link';

export interface Tab {
  href: string;
  label: ReactNode;
  current: boolean;
}

/** Tabs are links, so that the open one is in the URL. */
export function Tabs({
  label,
  tabs,
  className,
}: {
  label: string;
  tabs: Tab[];
  className?: string;
}): ReactNode {
  return (
    <nav
      aria-label={label}
      className={clsx(
        'flex gap-x-3.5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] sm:gap-x-5 print:hidden',
        className,
      )}
    >
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          scroll={false}
          aria-current={tab.current ? 'page' : undefined}
          className={clsx(
            'flex h-9 items-center gap-1.5 border-b-2 font-medium whitespace-nowrap -outline-offset-2',
            tab.current ? 'border-accent' : 'text-muted hover:text-ink border-transparent',
          )}
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
