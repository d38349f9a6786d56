'use client';

import { useRouter } from 'next/navigation';
import { useEffect, useTransition } from 'react';

const EVERY_MS = 2000;

/** Draws the page again for as long as it is shown, to follow a job that appends no events. */
export function Refreshing(): null {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  useEffect(() => {
    if (pending) return;
    const timer = setInterval(async () => {
      if (!document.hidden && (await isServing())) startTransition(() => router.refresh());
    }, EVERY_MS);
    return () => clearInterval(timer);
  }, [pending, router]);
  return null;
}

/** Next answers a refresh that fails by loading the page anew, which would leave the browser's error in its place. */
function isServing(): Promise<boolean> {
  return fetch('/api/health?for=reading').then(
    ({ ok }) => ok,
    () => false,
  );
}
