import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { PageInput } from '@/app/page-data';
import { SpentLink } from '@/components/auth/spent-link';
import { AnswerPage } from '@/components/mail/answer-page';
import { previewLink } from '@/lib/mail/consent';

export const metadata: Metadata = { title: 'Stop mail' };

export default async function StopMailPage({ params }: PageInput<'token'>): Promise<ReactNode> {
  const { token } = await params;
  const preview = await previewLink('stop', token);
  return preview ? (
    <AnswerPage use="stop" token={token} {...preview} />
  ) : (
    <SpentLink why="It is incomplete, or from before a restore. Use the link in the newest mail." />
  );
}
