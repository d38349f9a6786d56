import { startTransition, useOptimistic } from 'react';
import { changeItemAction } from '@/app/actions/plans';
import type { ShownEntry } from '@/components/catalog/shown-entry';
import type { ShownFinding } from '@/components/findings/shown-finding';
import { useTeam } from '@/components/teams/team-context';
import { offerUndo } from '@/components/ui/attempt';
import { useRevision } from '@/components/ui/use-revision';
import type { ItemView } from '@/lib/plans/model';
import type { SafeHtml } from '@/lib/platform/markdown';

export interface ListedItem extends Omit<ItemView, 'entry' | 'finding'> {
  entry: ShownEntry | null;
  finding: ShownFinding | null;
  /** Its description or its entry's text, rendered on the server. */
  html: SafeHtml | null;
  retired: boolean;
}

type Change = Partial<Pick<ListedItem, 'status' | 'reason' | 'assignee' | 'due' | 'retired'>>;

/** Shows a change at once, saves it, and with a `message` offers to undo it. */
export type ChangeItem = (change: Change, message?: string) => void;

export function useItem(item: ListedItem): [ListedItem, ChangeItem] {
  const { slug, me } = useTeam();
  const send = useRevision();
  const [shown, show] = useOptimistic(item, (current, change: Change) => ({
    ...current,
    ...(change.status && { statusBy: me, statusAt: new Date(), reason: null }),
    ...change,
  }));

  const changeItem: ChangeItem = (change, message) => {
    const { assignee, retired, ...fields } = change;
    const touched = [...Object.keys(change), ...(change.status ? ['reason'] : [])] as (keyof Change)[];
    const before: Change = Object.fromEntries(touched.map((field) => [field, shown[field]]));
    startTransition(async () => {
      show(change);
      const saved = await send(item.revision, (revision) =>
        changeItemAction(slug, {
          ...fields,
          itemId: item.id,
          assigneeId: assignee && assignee.id,
          removed: retired,
          revision,
        }),
      );
      if (saved && message) offerUndo(message, () => changeItem(before));
    });
  };
  return [shown, changeItem];
}
