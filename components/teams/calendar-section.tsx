'use client';

import { CalendarDays } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { InputField } from '@/components/ui/inputs';
import { LinkDialog } from '@/components/ui/link-dialog';
import { Section } from '@/components/ui/page';
import type { SecretLink } from '@/lib/teams/links';
import { createCalendarLinkAction } from './link-actions';
import { LinkList } from './link-list';
import { useTeam } from './team-context';

export function CalendarSection({ links }: { links: SecretLink[] }): ReactNode {
  const { slug } = useTeam();
  return (
    <Section
      id="calendar"
      title="Calendar"
      hint="Keep the team’s due dates and ends of support in your own calendar."
      actions={
        <LinkDialog
          title="Subscribe to the calendar"
          description="Add the link to your calendar as a subscription, or “from URL”. Anyone who has it can read the dates, with their clusters, items and assignees. It ends when it is revoked, or you leave the team."
          trigger={
            <Button>
              <CalendarDays /> Subscribe
            </Button>
          }
          action={(fields) => createCalendarLinkAction(slug, fields)}
        >
          <InputField label="What it is for" name="name" required maxLength={60} defaultValue="My calendar" />
        </LinkDialog>
      }
    >
      {links.length > 0 && <LinkList label="Calendar links" links={links} />}
    </Section>
  );
}
