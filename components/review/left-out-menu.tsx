import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Menu, MenuLink, MenuSeparator } from '@/components/ui/menu';
import type { HopHead } from '@/lib/plans/model';
import { LEFT_OUT_REASONS, type LeftOutReason } from '@/lib/review/model';
import { LEFT_OUT } from './lines';

interface Props {
  hops: Pick<HopHead, 'review'>[];
  shown: LeftOutReason | undefined;
  hrefOf(reason: LeftOutReason): string;
  routineHref: string;
}

/** Counts what is not on the short list, and leads to it by reason. */
export function LeftOutMenu({ hops, shown, hrefOf, routineHref }: Props): ReactNode {
  const reasons = LEFT_OUT_REASONS.map((reason) => ({
    reason,
    count: hops.reduce((sum, { review }) => sum + (review.leftOut[reason] ?? 0), 0),
  })).filter(({ count }) => count > 0);
  const total = reasons.reduce((sum, { count }) => sum + count, 0);
  return (
    <Menu
      trigger={
        <Button
          size="sm"
          variant={shown ? 'secondary' : 'quiet'}
          className="ml-auto"
          data-command="Show what was left out"
        >
          {total > 0 ? `${total} left out` : 'Left out'} <ChevronDown />
        </Button>
      }
    >
      {reasons.map(({ reason, count }) => (
        <MenuLink key={reason} href={hrefOf(reason)} aria-current={reason === shown ? 'page' : undefined}>
          <span className="min-w-7 text-right font-medium tabular-nums">{count}</span>{' '}
          {LEFT_OUT[reason].count}
        </MenuLink>
      ))}
      {total > 0 && <MenuSeparator />}
      <MenuLink href={routineHref}>Read the routine notes</MenuLink>
    </Menu>
  );
}
