import type { NotificationKind } from './notify';

/** What follows the name of whoever caused a line of the inbox. */
export const DEEDS: Record<NotificationKind, string> = {
  mention: 'mentioned you',
  reply: 'commented',
  assignment: 'assigned you an item',
  news: 'New from upstream, and it bears on your clusters',
  destination: 'A destination keeps failing, and is paused',
};
