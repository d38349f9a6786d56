import { ChevronRight } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

export function Disclosure({
  summary,
  children,
  ...props
}: { summary: ReactNode } & ComponentProps<'details'>): ReactNode {
  return (
    <details {...props}>
      <summary className="text-muted hover:text-ink flex min-h-7 list-none items-center gap-1 font-medium">
        <ChevronRight className="mt-1.75 size-3.5 self-start transition-transform [details[open]>summary>&]:rotate-90" />
        {summary}
      </summary>
      <div className="mt-1">{children}</div>
    </details>
  );
}
