import type { Standing } from '@/lib/mail/model';
import type { Person } from '@/lib/teams/members';

export const KIND_LABELS = { slack: 'Slack', teams: 'Microsoft Teams', webhook: 'Webhook', email: 'E-mail' };
export type DestinationKind = keyof typeof KIND_LABELS;

/** What a destination can be told of. */
export const EVENT_LABELS = {
  'finding.blocker': 'A new blocker',
  'advisory.exposed': 'An advisory on a running version',
  'support.ending': 'Support ending in 90, 30 and 7 days',
  'wave.ready': 'A wave ready to start',
  'hop.signed_off': 'A sign-off',
  'collector.quiet': 'A collector gone quiet',
};
export type EventType = keyof typeof EVENT_LABELS;
export const EVENT_TYPES = Object.keys(EVENT_LABELS) as EventType[];

/** By type, the keys of the facts that a destination has been told. */
export type Told = Partial<Record<EventType, string[]>>;

/** What happened and what to do. Every text is plain, with code between backticks, and may hold what users typed. */
export interface Message {
  type: EventType | 'test';
  team: string;
  title: string;
  items: MessageItem[];
  /** How many items were left out. */
  more: number;
  advice: string;
  url: string;
  /** The names of all that it is about. */
  clusters: string[];
}

export interface MessageItem {
  /** The finding's key, the CVE, the minor, the wave's id, the version reached or the day of the last push. */
  id: string;
  text: string;
  url: string;
  clusters: string[];
}

/** It never has the address or the secret. */
export interface Destination {
  id: string;
  kind: DestinationKind;
  name: string;
  events: EventType[];
  revision: number;
  createdBy: Person;
  createdAt: Date;
  paused: boolean;
  pausedBecause: string | null;
  /** Null unless it is an e-mail address. */
  confirmation: Standing | null;
  /** The latest, newest first. */
  deliveries: Delivery[];
}

export const DELIVERY_STATES = ['pending', 'delivered', 'failed'] as const;

export interface Delivery {
  id: string;
  type: Message['type'];
  title: string;
  state: (typeof DELIVERY_STATES)[number];
  attempts: number;
  /** What came of the last attempt. */
  answer: string | null;
  createdAt: Date;
  /** Null unless it is pending. */
  nextAt: Date | null;
}
