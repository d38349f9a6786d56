import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import type { PageInput } from '@/app/page-data';
import { SpentLink } from '@/components/auth/spent-link';
import { AnswerPage } from '@/components/mail/answer-page';
import { previewLink } from '@/lib/mail/consent';

export const metadata: Metadata = { title: 'Confirm your address' };

export default async function ConfirmMailPage({ params }: PageInput<'token'>): Promise<ReactNode> {
  const { token } = await params;
  const preview = await previewLink('confirm', token);
  return preview ? <AnswerPage use="confirm" token={token} {...preview} /> : <SpentLink />;
}
