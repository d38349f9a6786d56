import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { PageInput } from '@/app/page-data';
import { AcceptInvitationForm, NewAccountForm } from '@/components/auth/new-account-form';
import { SpentLink } from '@/components/auth/spent-link';
import { WaysIn } from '@/components/auth/ways-in';
import { Link } from '@/components/ui/link';
import { NarrowPage } from '@/components/ui/page';
import { currentAccount } from '@/lib/auth/visitor';
import { withQuery } from '@/lib/platform/paths';
import { previewInvitation } from '@/lib/teams/invitations';

export const metadata: Metadata = { title: 'Join a team' };

export default async function JoinPage({ params }: PageInput<'token'>): Promise<ReactNode> {
  const { token } = await params;
  const [invitation, account] = await Promise.all([previewInvitation(token), currentAccount()]);
  if (!invitation) return <SpentLink />;
  const { team, role, invitedBy } = invitation;
  return (
    <NarrowPage
      title={`Join ${team.name}`}
      lead={`${invitedBy} invited you as ${role === 'owner' ? 'an' : 'a'} ${role}.`}
    >
      {account ? (
        <AcceptInvitationForm token={token} />
      ) : (
        <WaysIn verb="Join" purpose={{ purpose: 'join', token }}>
          <NewAccountForm link="invitation" token={token} />
        </WaysIn>
      )}
      <p className="text-muted text-xs">
        {account ? (
          `You are signed in as ${account.email}.`
        ) : (
          <>
            Already have an account?{' '}
            <Link className="link" href={withQuery('/sign-in', { next: `/join/${token}` })}>
              Sign in first
            </Link>
            .
          </>
        )}
      </p>
    </NarrowPage>
  );
}
