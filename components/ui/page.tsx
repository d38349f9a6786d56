import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from './link';

interface HeaderProps {
  title: ReactNode;
  trail?: { label: string; href: string }[];
  actions?: ReactNode;
  children?: ReactNode;
}

export function PageHeader({ title, trail, actions, children }: HeaderProps): ReactNode {
  return (
    <header className="mb-5">
      {trail && (
        <nav
          aria-label="Breadcrumb"
          className="text-muted flex min-w-0 items-center gap-1 text-xs print:hidden"
        >
          {trail.map(({ label, href }) => (
            <span key={href} className="flex min-w-0 items-center gap-1 first:shrink-0">
              <Link href={href} className="hover:text-ink truncate py-1">
                {label}
              </Link>
              <ChevronRight className="size-3" />
            </span>
          ))}
        </nav>
      )}
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-3">
        <div className="min-w-0 flex-1 basis-72">
          <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
          {children && (
            <div className="text-muted mt-1 flex flex-wrap items-center gap-x-2 gap-y-1">{children}</div>
          )}
        </div>
        {actions && (
          <div className="flex flex-wrap items-center gap-1.5 max-sm:text-xs max-sm:*:px-2 sm:gap-2 print:hidden">
            {actions}
          </div>
        )}
      </div>
    </header>
  );
}

interface SectionProps {
  title: ReactNode;
  hint?: ReactNode;
  actions?: ReactNode;
  id?: string;
  children?: ReactNode;
}

export function Section({ title, hint, actions, id, children }: SectionProps): ReactNode {
  return (
    <section id={id} className="min-w-0">
      <div className="mb-2 flex flex-wrap items-end justify-between gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-48">
          <h2 className="font-semibold">{title}</h2>
          {hint && <p className="text-muted mt-0.5">{hint}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** A page that is one small form. */
export function NarrowPage({
  title,
  lead,
  children,
}: {
  title: string;
  lead?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="card mx-auto mt-4 max-w-sm p-6 sm:mt-14">
      <h1 className="text-lg font-semibold tracking-tight wrap-anywhere">{title}</h1>
      {lead && <p className="text-muted mt-1 wrap-anywhere">{lead}</p>}
      <div className="mt-5 space-y-4">{children}</div>
    </div>
  );
}
