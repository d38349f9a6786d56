'use client';

import type { ReactNode } from 'react';
import { resendConfirmationAction, setMailAction } from './actions';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/dialog';
import { InputField, Options, SelectField } from '@/components/ui/inputs';
import { Refreshing } from '@/components/ui/refreshing';
import { Row, Rows } from '@/components/ui/rows';
import { DAILY_HOUR, PACE_LABELS, type Standing } from '@/lib/mail/model';
import type { Preference } from '@/lib/mail/schema';
import { NewLinkButton, StandingNotice } from './standing-notice';

export function MailPreference({ pace, address, zone, ...standing }: Preference & Standing): ReactNode {
  const summaries = {
    off: 'Not mailed.',
    'at-once': `At once, to ${address}.`,
    daily: `Daily at ${DAILY_HOUR}:00 (${zone}), to ${address}.`,
  };
  return (
    <Rows label="E-mail">
      <Row
        title="Mentions, replies, assignments and due dates"
        hint={summaries[pace]}
        actions={
          <FormDialog
            title="Your e-mail"
            description="Mentions, replies, assignments and due dates, from all your teams."
            trigger={<Button>{pace === 'off' ? 'Turn on mail' : 'Change mail'}</Button>}
            submit="Save"
            action={(fields) =>
              setMailAction({ ...fields, zone: Intl.DateTimeFormat().resolvedOptions().timeZone })
            }
          >
            <SelectField
              label="Mail me"
              name="pace"
              defaultValue={pace === 'off' ? 'at-once' : pace}
              hint={`The digest and due dates come at ${DAILY_HOUR}:00, your time.`}
            >
              <Options labels={PACE_LABELS} />
            </SelectField>
            <InputField
              label="Address"
              name="address"
              type="email"
              defaultValue={address}
              required
              hint="A new address first gets a link to confirm it."
            />
          </FormDialog>
        }
      >
        {pace !== 'off' && (
          <StandingNotice {...standing}>
            <NewLinkButton send={() => resendConfirmationAction()} />
          </StandingNotice>
        )}
        {pace !== 'off' && standing.state === 'waiting' && <Refreshing />}
      </Row>
    </Rows>
  );
}
