import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { simpleParser, type ParsedMail } from 'mailparser';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';
import { certificateFor } from './certificates';

export type ReceivedMail = ParsedMail & { recipients: string[]; wasEncrypted: boolean };

/** A real SMTP server on loopback, which keeps what it is sent. */
export async function startSmtpServer(options: SMTPServerOptions = {}) {
  const mails: ReceivedMail[] = [];
  /** The codes with which it refuses the next mails. */
  const refusals: number[] = [];
  const pem = certificateFor(1);
  const server = new SMTPServer({
    ...{ key: pem, cert: pem },
    ...{ authOptional: true, disableReverseLookup: true, closeTimeout: 50, ...options },
    onRcptTo(_address, _session, done) {
      const responseCode = refusals.shift();
      done(responseCode ? Object.assign(new Error('Not now'), { responseCode }) : null);
    },
    onData(stream, { envelope, secure }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      void simpleParser(stream).then((mail) => {
        mails.push({ ...mail, recipients, wasEncrypted: secure });
        done();
      });
    },
  });
  // A client that was killed, or distrusts the certificate.
  server.on('error', () => undefined);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.server.address() as AddressInfo).port}`;
  return {
    ...{ host, url: `smtp://${host}`, mails, refusals },
    close: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}

/** The link in a mail whose path starts like this. */
export function linkIn(mail: ParsedMail | undefined, path: string): string {
  const link = new RegExp(`http://[^/\\s]+${path}\\S*`).exec(mail?.text ?? '')?.[0];
  if (!link) throw new Error(`No link to ${path} in: ${mail?.text}`);
  return link;
}
