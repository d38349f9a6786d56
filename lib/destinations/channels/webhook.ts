import { randomBytes } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import type { Channel } from './model';
import { acceptUrl, post } from './post';

/** https://www.standardwebhooks.com */
export const webhook: Channel = {
  accept: acceptUrl,
  newSecret: () => `whsec_${randomBytes(32).toString('base64')}`,
  send({ target, secret }, { id, createdAt, message: { type, ...data } }) {
    const body = JSON.stringify({ type, timestamp: createdAt, data });
    const now = new Date();
    const headers = {
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': new Webhook(secret ?? '').sign(id, now, body),
    };
    return post(target, { body, headers });
  },
};
