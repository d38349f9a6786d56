'use client';

import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { attemptOrToast, type Result } from '@/components/ui/attempt';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { Standing } from '@/lib/mail/model';

const WORDS = {
  confirmed: null,
  waiting:
    'Waiting for the address to be confirmed, by the link that is mailed to it. Until then it gets nothing else.',
  unconfirmed: 'The address is not confirmed, so it gets nothing.',
  stopped: 'The address gets nothing, as its reader chose to stop these mails.',
};

/** Says why an address gets no mail, if it gets none. */
export function StandingNotice({
  state,
  problem,
  resend,
}: Standing & { resend?(): Promise<Result<unknown>> }): ReactNode {
  if (state === 'confirmed' && !problem) return null;
  return (
    <Notice tone={state === 'waiting' && !problem ? 'accent' : 'warning'} role="status">
      {WORDS[state] && <p>{WORDS[state]}</p>}
      {problem && <p>The last mail did not go. {problem}</p>}
      {resend && state !== 'confirmed' && (
        <Button
          size="sm"
          onClick={() =>
            void attemptOrToast(resend).then(({ ok }) => ok && toast.success('A new link is on its way'))
          }
        >
          Send a new link
        </Button>
      )}
    </Notice>
  );
}
