import * as z from 'zod';
import { inNetworks, LOOPBACK } from './networks';

export interface MailSettings {
  /** Under nodemailer's names. */
  server: {
    host: string;
    port: number;
    secure: boolean;
    requireTLS: boolean;
    ignoreTLS: boolean;
    tls: { rejectUnauthorized: boolean };
    auth?: { user: string; pass: string };
  };
  /** Null: one is made from the installation's address. */
  from: { name: string; address: string } | null;
}

// No error quotes the URL, as it holds a password.
const URL_ERROR =
  'PILOTAGE_SMTP_URL must look like smtp://user:password@mail.example.com:587, or smtps://… for TLS from the start.';
const OPTION_ERROR =
  'PILOTAGE_SMTP_URL takes the options requireTLS, ignoreTLS and tls.rejectUnauthorized, each true or false.';
const FROM_ERROR =
  'PILOTAGE_SMTP_FROM must look like pilotage@example.com or Pilotage <pilotage@example.com>.';

/** Credentials end at the last `@`, so a password works as it is typed, with `#`, `/` or `@` in it, and percent-encoded. */
const SMTP_URL = /^smtp(?<tls>s?):\/\/(?:(?<user>[^:]+):(?<pass>.*)@)?(?<rest>[^@]+)$/is;

const flag = z.stringbool().optional();
const options = z.strictObject({ requireTLS: flag, ignoreTLS: flag, 'tls.rejectUnauthorized': flag });

const isLoopback = inNetworks(LOOPBACK);

const server = z.string().transform((text, context): MailSettings['server'] => {
  const { tls, user, pass = '', rest = '' } = SMTP_URL.exec(text.trim())?.groups ?? {};
  const url = URL.parse(`smtp://${rest}`);
  const given = options.safeParse(Object.fromEntries(url?.searchParams ?? [])).data;
  if (!url?.hostname || url.pathname.length > 1 || !given) {
    context.addIssue(given ? URL_ERROR : OPTION_ERROR);
    return z.NEVER;
  }
  const host = url.hostname.toLowerCase().replace(/^\[|\]$/g, '');
  const isLocal = host === 'localhost' || isLoopback(host);
  const secure = Boolean(tls) || url.port === '465';
  const { ignoreTLS = false, requireTLS = Boolean(user) && !isLocal && !ignoreTLS } = given;
  return {
    ...{ host, secure, requireTLS, ignoreTLS },
    port: Number(url.port || (secure ? 465 : 587)),
    // A relay on this machine needs no TLS, and mostly offers it with a certificate of its own making.
    tls: { rejectUnauthorized: given['tls.rejectUnauthorized'] ?? (secure || requireTLS || !isLocal) },
    ...(user && { auth: { user: decoded(user), pass: decoded(pass) } }),
  };
});

const sender = z
  .string()
  .transform((text) => {
    const [, name, address = text.trim()] = /^"?(.*?)"? *<(.*)>$/.exec(text.trim()) ?? [];
    return { name: name || 'Pilotage', address };
  })
  .refine(({ address }) => z.regexes.html5Email.test(address), FROM_ERROR);

export const mailSettings = z
  .object({
    PILOTAGE_SMTP_URL: server.optional(),
    PILOTAGE_SMTP_FROM: sender.optional(),
  })
  .transform(({ PILOTAGE_SMTP_URL: server, PILOTAGE_SMTP_FROM: from }): MailSettings | null =>
    // A mail service that has an address as the user name mostly lets it send only as that.
    server ? { server, from: from ?? sender.safeParse(server.auth?.user).data ?? null } : null,
  );

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
