import type { Attempt } from '@/lib/platform/retries';
import type { Message } from '../model';

/** One way of reaching people. */
export interface Channel {
  /** Gives the address as it is stored, or refuses it. A refusal never quotes it. */
  accept(target: string): Promise<string>;
  /** If what it sends is signed. */
  newSecret?(): string;
  /** Never throws for a fault of the receiver or of the way there. */
  send(to: Receiver, letter: Letter): Promise<Attempt>;
}

export interface Receiver {
  /** The destination's. */
  id: string;
  target: string;
  secret: string | null;
}

export interface Letter {
  /** The same on every attempt. */
  id: string;
  createdAt: Date;
  message: Message;
}
