import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { CONCERNS, type Concern } from '@/lib/plans/concerns';

interface Props {
  counts: Record<Concern, number>;
  chosen: string | undefined;
  hrefOf(concern: Concern | undefined): string;
}

/** The fleet in a few figures, each of which narrows the list. */
export function FleetConcerns({ counts, chosen, hrefOf }: Props): ReactNode {
  const shown = (Object.keys(CONCERNS) as Concern[]).filter((one) => counts[one] > 0 || one === chosen);
  return (
    <nav aria-label="Concerns" className="flex flex-wrap gap-1.5 empty:hidden">
      {shown.map((concern) => (
        <ButtonLink
          key={concern}
          size="sm"
          scroll={false}
          aria-current={concern === chosen}
          className="aria-[current=true]:border-accent aria-[current=true]:bg-accent-soft px-2.5"
          href={hrefOf(concern === chosen ? undefined : concern)}
        >
          <span className="tabular-nums">{counts[concern]}</span>{' '}
          <span className="text-muted font-normal">{CONCERNS[concern]}</span>
        </ButtonLink>
      ))}
    </nav>
  );
}
