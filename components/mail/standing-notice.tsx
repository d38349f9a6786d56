'use client';

import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { attemptOrToast, type Result } from '@/components/ui/attempt';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { Standing } from '@/lib/mail/model';

const WORDS = {
  confirmed: null,
  waiting: 'Waiting for the address to be confirmed. Open the link that was mailed to it.',
  unconfirmed: 'The address is not confirmed, so it gets nothing.',
  stopped: 'The address gets nothing, as its reader chose to stop these mails.',
};

/** Says why an address gets no mail, if it gets none. `children` offer a new link. */
export function StandingNotice({ state, problem, children }: Standing & { children: ReactNode }): ReactNode {
  if (state === 'confirmed' && !problem) return null;
  return (
    <Notice tone={state === 'waiting' && !problem ? 'accent' : 'warning'} role="status">
      {WORDS[state] && <p>{WORDS[state]}</p>}
      {problem && <p>The last mail did not go. {problem}</p>}
      {state !== 'confirmed' && children}
    </Notice>
  );
}

export function NewLinkButton({ send }: { send(): Promise<Result<unknown>> }): ReactNode {
  async function onClick(): Promise<void> {
    if ((await attemptOrToast(send)).ok) toast.success('A new link is on its way');
  }
  return (
    <Button size="sm" onClick={onClick}>
      Send a new link
    </Button>
  );
}
