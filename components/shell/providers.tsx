'use client';

import { ThemeProvider } from 'next-themes';
import type { ReactNode } from 'react';
import { Toaster } from 'sonner';

export function Providers({ nonce, children }: { nonce: string; children: ReactNode }): ReactNode {
  return (
    <ThemeProvider attribute="class" nonce={nonce} disableTransitionOnChange>
      {children}
      <Toaster
        position="bottom-right"
        expand
        toastOptions={{
          unstyled: true,
          classNames: {
            toast: 'card flex w-full items-center gap-2 px-3 py-2.5 font-sans text-sm shadow-lg',
            error: '[&_svg]:text-danger',
            success: '[&_svg]:text-success',
            actionButton: 'text-accent ml-auto min-h-6 shrink-0 px-1 font-medium',
          },
        }}
      />
    </ThemeProvider>
  );
}
