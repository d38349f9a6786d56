'use client';

import { useTransition, type ReactNode } from 'react';
import { toast } from 'sonner';
import { NewLinkButton } from '@/components/mail/standing-notice';
import { useTeam } from '@/components/teams/team-context';
import { attemptOrToast } from '@/components/ui/attempt';
import { Button } from '@/components/ui/button';
import type { Destination } from '@/lib/destinations/model';
import { changeDestinationAction, resendDestinationLinkAction, testDestinationAction } from './actions';

export function TestButton({ id, name }: Pick<Destination, 'id' | 'name'>): ReactNode {
  const { slug } = useTeam();
  const [pending, startTransition] = useTransition();
  async function send(): Promise<void> {
    const result = await attemptOrToast(() => testDestinationAction(slug, id));
    if (!result.ok) return;
    if (result.value.delivered) toast.success(`${name} took the test.`);
    else toast.error(`${name} did not take the test. ${result.value.answer}`, { duration: 10_000 });
  }
  return (
    <Button aria-label={`Send a test to ${name}`} disabled={pending} onClick={() => startTransition(send)}>
      {pending ? 'Sending…' : 'Send a test'}
    </Button>
  );
}

export function PauseButton({ id, name, paused }: Pick<Destination, 'id' | 'name' | 'paused'>): ReactNode {
  const { slug } = useTeam();
  const verb = paused ? 'Resume' : 'Pause';
  return (
    <Button
      variant={paused ? 'primary' : 'quiet'}
      aria-label={`${verb} ${name}`}
      onClick={() => attemptOrToast(() => changeDestinationAction(slug, { id, paused: !paused }))}
    >
      {verb}
    </Button>
  );
}

export function ResendButton({ id }: Pick<Destination, 'id'>): ReactNode {
  const { slug } = useTeam();
  return <NewLinkButton send={() => resendDestinationLinkAction(slug, id)} />;
}
