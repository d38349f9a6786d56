import { useEffect, useState } from 'react';
import { useHydrated } from './use-hydrated';

/** Safari refuses a page that rewrites its URL at every key press. */
const PAUSE_MS = 400;

/** State that the URL's fragment keeps, so that it survives a reload and can be linked to, with no trip to the server. */
export function useHashState(
  initial: string | undefined,
): [string | undefined, (value: string | undefined) => void] {
  const [linked] = useState(() => (typeof location === 'undefined' ? '' : location.hash.slice(1)));
  const [chosen, choose] = useState<string>();
  useEffect(() => {
    if (!chosen || location.hash === `#${chosen}`) return;
    const timer = setTimeout(() => history.replaceState(history.state, '', `#${chosen}`), PAUSE_MS);
    return () => clearTimeout(timer);
  });
  const hydrated = useHydrated();
  return [chosen ?? ((hydrated && linked) || initial), choose];
}
