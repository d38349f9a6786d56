import type { EventType } from '../model';
import { advisories } from './advisories';
import { blockers } from './blockers';
import { collectors } from './collectors';
import type { Topic } from './model';
import { signOffs } from './sign-offs';
import { support } from './support';
import { waves } from './waves';

export const TOPICS: Record<EventType, Topic> = {
  'finding.blocker': blockers,
  'advisory.exposed': advisories,
  'support.ending': support,
  'wave.ready': waves,
  'hop.signed_off': signOffs,
  'collector.quiet': collectors,
};
