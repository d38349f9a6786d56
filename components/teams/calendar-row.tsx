'use client';

import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { InputField } from '@/components/ui/inputs';
import { Row } from '@/components/ui/rows';
import { SecretDialog } from '@/components/ui/secret-dialog';
import type { SecretLink } from '@/lib/teams/links';
import { createCalendarLinkAction } from './link-actions';
import { LinkList } from './link-list';
import { useTeam } from './team-context';

export function CalendarRow({ links }: { links: SecretLink[] }): ReactNode {
  const { slug } = useTeam();
  return (
    <Row
      id="calendar"
      title="Calendar"
      hint="See the team’s due dates and ends of support in your own calendar."
      actions={
        <SecretDialog
          kind="link"
          title="Subscribe to the calendar"
          description="Anyone who has the link can read the dates, with their clusters, items and assignees. It ends when it is revoked, or you leave the team."
          trigger={<Button>Subscribe</Button>}
          action={(fields) => createCalendarLinkAction(slug, fields)}
          next={<p>Add it to your calendar as a subscription, or “from URL”.</p>}
        >
          <InputField label="What it is for" name="name" required maxLength={60} defaultValue="My calendar" />
        </SecretDialog>
      }
    >
      {links.length > 0 && <LinkList label="Calendar links" links={links} />}
    </Row>
  );
}
