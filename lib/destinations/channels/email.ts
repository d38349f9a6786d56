import { topicOf } from '@/lib/mail/consent';
import { mailboxOf, stateOf } from '@/lib/mail/mailboxes';
import type { Mail } from '@/lib/mail/model';
import { send } from '@/lib/mail/smtp';
import { emailAddress } from '@/lib/platform/fields';
import type { Message } from '../model';
import type { Channel } from './model';

export const email: Channel = {
  accept: async (target) => emailAddress.parse(target),
  async send({ id }, letter) {
    const mailbox = await mailboxOf(id);
    const state = mailbox && stateOf(mailbox);
    if (mailbox && state === 'confirmed')
      return send(mailbox, mailOf(letter.message, await topicOf(mailbox)), letter.id);
    return {
      result: 'gone',
      answer: state === 'stopped' ? 'Its reader chose to stop these mails.' : 'Its address is not confirmed.',
    };
  },
};

function mailOf({ title, items, more, advice, url }: Message, topic: string): Mail {
  const lines = items.map((item) => ({ text: item.text, href: item.url === url ? null : item.url }));
  return {
    subject: title,
    sections: [
      { heading: title, lines: more > 0 ? [...lines, { text: `And ${more} more`, href: null }] : lines },
    ],
    paragraphs: [advice],
    action: { label: 'Open in Pilotage', href: url },
    why: `This address gets mail about ${topic}.`,
  };
}
