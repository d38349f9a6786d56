import { BellRing } from 'lucide-react';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { PageInput } from '@/app/page-data';
import { Watched } from '@/components/activity/watched';
import { DestinationCard } from '@/components/destinations/destination-card';
import { AddDestinationDialog } from '@/components/destinations/dialogs';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page';
import { Refreshing } from '@/components/ui/refreshing';
import { requireScope } from '@/lib/auth/visitor';
import { listDestinations } from '@/lib/destinations/queries';
import { canMail } from '@/lib/mail/mailboxes';
import { paths } from '@/lib/platform/paths';
import { readSettings } from '@/lib/platform/settings';

export const metadata: Metadata = { title: 'Destinations' };

export default async function DestinationsPage({ params }: PageInput<'team'>): Promise<ReactNode> {
  const { team } = await params;
  const scope = await requireScope(team, paths.destinations(team));
  const destinations = await listDestinations(scope);
  const canChange = scope.can('connect');
  const { url, urlIsSet } = readSettings();
  return (
    <div className="mx-auto max-w-3xl space-y-3">
      <Watched watch={{ on: 'settings' }} asOf={scope.lastEventId} />
      {destinations.some(({ paused }) => !paused) && <Refreshing seconds={5} />}
      <PageHeader
        title="Destinations"
        trail={[{ label: 'Settings', href: paths.settings(team) }]}
        actions={canChange && <AddDestinationDialog canMail={canMail()} />}
      >
        Where the team hears of its fleet, without opening Pilotage.
      </PageHeader>
      {destinations.length === 0 ? (
        <EmptyState icon={BellRing} title="No destinations yet">
          {canChange ? 'Add' : 'An owner can add'} a chat or a webhook, to hear of a new blocker or CVE the
          same day. One CVE on the whole fleet is one message.
        </EmptyState>
      ) : (
        <ul aria-label="Destinations" className="space-y-3">
          {destinations.map((destination) => (
            <DestinationCard key={destination.id} {...{ destination, canChange }} />
          ))}
        </ul>
      )}
      {destinations.length > 0 && !urlIsSet && (
        <Notice>
          Messages link to <code>{url}</code>. For another address, set <code>PILOTAGE_URL</code>.
        </Notice>
      )}
    </div>
  );
}
