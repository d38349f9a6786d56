import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { NarrowPage } from '@/components/ui/page';

export function SpentLink({
  why = 'It has expired or was already used. Ask for a new one.',
}: {
  why?: string;
}): ReactNode {
  return (
    <NarrowPage title="This link no longer works" lead={why}>
      <ButtonLink href="/sign-in">Sign in</ButtonLink>
    </NarrowPage>
  );
}
