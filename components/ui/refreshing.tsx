'use client';

import { useRouter } from 'next/navigation';
import { useEffect, useTransition } from 'react';

/** Draws the page again for as long as it is shown, to follow a job that appends no events. */
export function Refreshing({ seconds = 2 }: { seconds?: number }): null {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  useEffect(() => {
    if (pending) return;
    const timer = setInterval(async () => {
      if (!document.hidden && (await isServing())) startTransition(() => router.refresh());
    }, seconds * 1000);
    return () => clearInterval(timer);
  }, [pending, router, seconds]);
  return null;
}

/** Next answers a refresh that fails by loading the page anew, which would leave the browser's error in its place. */
function isServing(): Promise<boolean> {
  return fetch('/api/health?for=reading').then(
    ({ ok }) => ok,
    () => false,
  );
}
