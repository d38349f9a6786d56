import { isIP } from 'node:net';
import { createTransport, type NodemailerError } from 'nodemailer-11';
import type { Mailbox } from '@/lib/platform/database/types';
import { log } from '@/lib/platform/log';
import { paths } from '@/lib/platform/paths';
import { ATTEMPT_SECONDS, type Attempt } from '@/lib/platform/retries';
import { readSettings } from '@/lib/platform/settings';
import { sha256 } from '@/lib/platform/tokens';
import type { Mail } from './model';
import { absolute, render } from './render';
import { tokenFor } from './tokens';

const TIMEOUT_MS = ATTEMPT_SECONDS * 1000;

/** By nodemailer's code: what only whoever runs Pilotage can mend. */
const FAULTS: Record<string, string> = {
  EAUTH: "The mail server refused Pilotage's user name or password",
  ETLS: 'Pilotage got no encrypted connection to the mail server',
};

/** Makes one attempt. `key` names the mail on every attempt, so that a mail program can fold one that came twice. */
export async function send(to: Pick<Mailbox, 'id' | 'address'>, mail: Mail, key: string): Promise<Attempt> {
  const { mail: settings, url } = readSettings();
  if (!settings) return { result: 'retry', answer: 'This installation has no mail server.' };
  const from = settings.from ?? { name: 'Pilotage', address: `pilotage@${domainOf(url)}` };
  const stop = paths.stopMail(await tokenFor('stop', to.id));
  const transport = createTransport({
    ...settings.server,
    ...{ dnsTimeout: TIMEOUT_MS, connectionTimeout: TIMEOUT_MS },
    ...{ greetingTimeout: TIMEOUT_MS, socketTimeout: TIMEOUT_MS },
  });
  try {
    await transport.sendMail({
      ...render(mail, stop),
      from,
      to: { name: '', address: to.address },
      messageId: `<${sha256(`${to.id}\n${key}`).slice(0, 32)}@${from.address.split('@')[1]}>`,
      list: { unsubscribe: absolute(`${stop}/now`) },
      headers: {
        'List-Unsubscribe-Post': 'List-Unsubscribe=One-Click',
        'Auto-Submitted': 'auto-generated',
        'X-Auto-Response-Suppress': 'All',
      },
    });
    return { result: 'delivered', answer: 'The mail server took it.' };
  } catch (error) {
    return failureOf(error as NodemailerError);
  }
}

function failureOf({ code, responseCode, message }: NodemailerError): Attempt {
  // A server may repeat the credentials in its refusal of them.
  log.warn({ code, responseCode, reason: code === 'EAUTH' ? undefined : message }, 'A mail was not sent');
  const isFinal = responseCode ? responseCode >= 500 : code === 'EENVELOPE';
  const answer =
    FAULTS[code ?? ''] ??
    (responseCode ? 'The mail server did not take it' : "The mail server can't be reached");
  return {
    result: !isFinal ? 'retry' : code === 'EMESSAGE' ? 'rejected' : 'gone',
    answer: `${answer}${responseCode ? ` (${responseCode})` : ''}.`,
  };
}

function domainOf(url: string): string {
  const { hostname } = new URL(url);
  return hostname.startsWith('[') || isIP(hostname) ? 'localhost' : hostname;
}
