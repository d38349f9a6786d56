import { clsx } from 'clsx';
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { BlockerCount, UnconfirmedCount } from '@/components/findings/badges';
import { Link } from '@/components/ui/link';
import { isToDo } from '@/lib/plans/progress';
import { PlanProgress } from './plan-progress';
import type { NamedHop } from './plan-context';

/** Only sideways, where the hops are a row: the page stays where it is. */
function bringIntoView(link: HTMLElement | null): void {
  link?.parentElement?.scrollTo({ left: link.offsetLeft - link.offsetWidth / 2 });
}

export function HopNav({
  hops,
  shown,
  hrefOf,
}: {
  hops: NamedHop[];
  shown: NamedHop;
  hrefOf(hop: NamedHop): string;
}): ReactNode {
  return (
    <nav aria-label="Hops" className="relative flex gap-2 overflow-x-auto lg:flex-col">
      {hops.map((hop) => (
        <Link
          key={hop.id}
          ref={hop === shown ? bringIntoView : undefined}
          href={hrefOf(hop)}
          scroll={false}
          aria-current={hop === shown ? 'step' : undefined}
          className={clsx(
            'card block shrink-0 space-y-1 px-3 py-2 -outline-offset-2',
            hop === shown ? 'border-accent bg-accent-soft' : 'hover:bg-sunken',
          )}
        >
          <span className="flex items-center justify-between gap-3 font-medium whitespace-nowrap">
            {hop.from} → {hop.to}
            {hop.state === 'signed-off' && (
              <CircleCheck role="img" aria-label="Signed off" className="text-success" />
            )}
            {hop.state === 'current' && <span className="text-accent text-xs">Now</span>}
          </span>
          {hop.foundOn ? (
            <span className="text-muted block text-xs">Upgraded outside the plan</span>
          ) : (
            <PlanProgress progress={hop.progress} label={`Hop to ${hop.to}`} />
          )}
          {isToDo(hop) && (
            <span className="flex flex-wrap gap-1 empty:hidden">
              <BlockerCount count={hop.blockers} />
              <UnconfirmedCount count={hop.unconfirmed} />
            </span>
          )}
        </Link>
      ))}
    </nav>
  );
}
