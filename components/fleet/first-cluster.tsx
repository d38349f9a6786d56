import { Server } from 'lucide-react';
import type { ReactNode } from 'react';
import { AddManyDialog } from '@/components/inventory/add-many-dialog';
import { AddClusterForm } from '@/components/inventory/cluster-dialogs';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Link } from '@/components/ui/link';
import { paths } from '@/lib/platform/paths';

const STEPS = {
  'Add a cluster': 'Its name and version are enough. Pilotage never connects to it.',
  'Drop in a snapshot': 'One command reads the cluster. You see what an upgrade would break, and why.',
  'Plan the upgrade': 'Decide on a short list, then work through a checklist that you can export.',
};

/** The fleet of a team that has no cluster yet. */
export function FirstCluster({ team, canWork }: { team: string; canWork: boolean }): ReactNode {
  if (!canWork) {
    return (
      <EmptyState
        icon={Server}
        title="No clusters yet"
        action={<ButtonLink href="/notes">Read the notes</ButtonLink>}
      >
        A member of the team can add the first.
      </EmptyState>
    );
  }
  return (
    <div className="card grid gap-x-12 gap-y-6 p-6 md:grid-cols-2 md:p-10">
      <div className="space-y-5">
        <h2 className="text-base font-semibold">Start with a cluster</h2>
        <ol className="space-y-4">
          {Object.entries(STEPS).map(([title, text], index) => (
            <li key={title} className="flex gap-3">
              <span
                aria-hidden
                className="bg-accent-soft text-accent size-6 shrink-0 rounded-full text-center text-xs/6 font-semibold"
              >
                {index + 1}
              </span>
              <p className="text-muted">
                <span className="text-ink block font-medium">{title}</span> {text}
              </p>
            </li>
          ))}
        </ol>
        <p className="text-muted">
          To work together,{' '}
          <Link className="link" href={paths.settings(team)}>
            invite your team
          </Link>
          .
        </p>
      </div>
      <div className="space-y-4">
        <AddClusterForm />
        <div className="text-muted flex flex-wrap items-center justify-between gap-2 border-t pt-4">
          Have them in a spreadsheet?{' '}
          <span className="text-ink">
            <AddManyDialog />
          </span>
        </div>
      </div>
    </div>
  );
}
