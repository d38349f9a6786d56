import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from './link';

export function Rows({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ul aria-label={label} className="card divide-y">
      {children}
    </ul>
  );
}

interface Props {
  id?: string;
  title: ReactNode;
  hint: ReactNode;
  /** The whole row leads there. */
  href?: string;
  actions?: ReactNode;
  /** Shown below. */
  children?: ReactNode;
}

/** One setting, or one thing that a setting made. */
export function Row({ id, title, hint, href, actions, children }: Props): ReactNode {
  return (
    <li id={id} className="relative space-y-3 px-4 py-3">
      <div className="flex flex-wrap items-center justify-end gap-x-3 gap-y-2">
        <div className="min-w-0 flex-1 basis-36 wrap-anywhere">
          <p className="font-medium">
            {href ? (
              <Link href={href} className="hover:text-accent after:absolute after:inset-0">
                {title}
              </Link>
            ) : (
              title
            )}
          </p>
          <p className="text-muted text-xs">{hint}</p>
        </div>
        {actions}
        {href && <ChevronRight className="text-muted" />}
      </div>
      {children}
    </li>
  );
}
