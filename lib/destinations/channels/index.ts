import type { DestinationKind } from '../model';
import { email } from './email';
import type { Channel } from './model';
import { slack } from './slack';
import { teams } from './teams';
import { webhook } from './webhook';

export const CHANNELS: Record<DestinationKind, Channel> = { slack, teams, webhook, email };
