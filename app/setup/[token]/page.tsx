import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { PageInput } from '@/app/page-data';
import { NewAccountForm } from '@/components/auth/new-account-form';
import { SpentLink } from '@/components/auth/spent-link';
import { WaysIn } from '@/components/auth/ways-in';
import { NarrowPage } from '@/components/ui/page';
import { isSetupLink, needsSetup } from '@/lib/auth/setup';

export const metadata: Metadata = { title: 'Set up' };

export default async function SetupPage({ params }: PageInput<'token'>): Promise<ReactNode> {
  const { token } = await params;
  if (await isSetupLink(token)) {
    return (
      <NarrowPage
        title="Welcome to Pilotage"
        lead="Create the first account and its team. You can invite the others next."
      >
        <WaysIn verb="Set up" purpose={{ purpose: 'setup', token, team: '' }}>
          <NewAccountForm link="setup" token={token} />
        </WaysIn>
      </NarrowPage>
    );
  }
  const why = (await needsSetup())
    ? 'Restart Pilotage, and it prints a new one.'
    : 'Pilotage is already set up.';
  return <SpentLink why={why} />;
}
