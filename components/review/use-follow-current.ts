import { useEffect, useRef, type RefObject } from 'react';

/** A ref for a list, which scrolls its current row into view whenever that becomes another one. */
export function useFollowCurrent(
  key: string | undefined,
  firstKey: string | undefined,
): RefObject<HTMLDivElement | null> {
  const list = useRef<HTMLDivElement>(null);
  const followed = useRef(firstKey);
  useEffect(() => {
    if (key === undefined || key === followed.current) return;
    followed.current = key;
    const behavior = matchMedia('(prefers-reduced-motion)').matches ? 'instant' : 'smooth';
    list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest', behavior });
  }, [key]);
  return list;
}
