import type { Transaction } from '@/lib/platform/database/types';

/** What a mail says. Every text is plain, with code between backticks, and may hold what users typed. Links are Pilotage's own. */
export interface Mail {
  subject: string;
  sections?: { heading: string; lines: MailLine[] }[];
  /** What follows the sections. */
  paragraphs?: string[];
  action?: { label: string; href: string };
  /** Why this address gets it. */
  why: string;
}

export interface MailLine {
  text: string;
  href: string | null;
  /** Who, where or when. */
  note?: string;
  quote?: string | null;
}

/** What a mailbox is to be sent next. */
export interface Owed {
  /** Null: nothing of it is still worth a mail. */
  mail: Mail | null;
  /** The same for as long as the same is owed. */
  key: string;
  /** Notes that it is owed no longer. */
  settle(tx: Transaction): Promise<unknown>;
}

export type Purpose = 'person' | 'destination' | 'invitation';

/** `unconfirmed`: no link is out, as it has expired, could not be sent or was left out of a backup. */
export const STATES = ['confirmed', 'waiting', 'unconfirmed', 'stopped'] as const;

/** Where an address stands. */
export interface Standing {
  state: (typeof STATES)[number];
  /** Why the last attempt failed. */
  problem: string | null;
}

export const PACE_LABELS = { off: 'Never', 'at-once': 'At once', daily: 'In a daily digest' };
export type Pace = keyof typeof PACE_LABELS;

/** When the day's mail is sent, on the person's own clock. */
export const DAILY_HOUR = 7;

export const CONFIRM_DAYS = 3;
