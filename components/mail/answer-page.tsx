'use client';

import { useState, type ReactNode } from 'react';
import { confirmAddressAction, stopMailAction } from './actions';
import { Form } from '@/components/ui/form';
import { NarrowPage } from '@/components/ui/page';
import type { LinkPreview } from '@/lib/mail/consent';

const USES = {
  confirm: {
    ...{ action: confirmAddressAction, submit: 'Confirm', leadsTo: 'confirmed' },
    before: { title: 'Confirm this address?', gets: 'will get' },
    after: { title: 'Address confirmed', gets: 'now gets' },
  },
  stop: {
    ...{ action: stopMailAction, submit: 'Stop these mails', leadsTo: 'stopped' },
    before: { title: 'Stop these mails?', gets: 'will get no more' },
    after: { title: 'Mail stopped', gets: 'gets no more' },
  },
};

/** Where a mail's link leads. Only the button does anything, as mail scanners open every link. */
export function AnswerPage({
  use,
  token,
  address,
  topic,
  state,
}: LinkPreview & { use: keyof typeof USES; token: string }): ReactNode {
  const { action, submit, leadsTo, before, after } = USES[use];
  const [isDone, setDone] = useState(state === leadsTo);
  const { title, gets } = isDone ? after : before;
  return (
    <NarrowPage title={title} lead={`${address} ${gets} mail about ${topic}.`}>
      {isDone ? (
        <p role="status" className="text-muted">
          You can close this page.
        </p>
      ) : (
        <Form submit={submit} wide action={() => action(token)} onDone={() => setDone(true)} />
      )}
    </NarrowPage>
  );
}
