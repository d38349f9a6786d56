import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { PageInput } from '@/app/page-data';
import { ResetForm } from '@/components/auth/reset-form';
import { SpentLink } from '@/components/auth/spent-link';
import { NarrowPage } from '@/components/ui/page';
import { previewResetLink } from '@/lib/auth/reset-links';
import { readSettings } from '@/lib/platform/settings';

export const metadata: Metadata = { title: 'Get back in' };

export default async function ResetPage({ params }: PageInput<'token'>): Promise<ReactNode> {
  const { token } = await params;
  const person = await previewResetLink(token);
  if (!person) return <SpentLink />;
  const { passwordSignIn } = readSettings();
  return (
    <NarrowPage
      title={passwordSignIn ? 'Choose a new password' : 'Get back in'}
      lead={`This signs you in as ${person.email}, signs out your other browsers and revokes your API tokens.`}
    >
      <ResetForm token={token} email={person.email} setsPassword={passwordSignIn} />
    </NarrowPage>
  );
}
