import type { FocusEvent, ReactNode } from 'react';
import { Toaster } from 'sonner';

/**
 * When focus leaves the toasts, sonner sends it back to where it came from. That suits a click and its own hotkey, which
 * focuses the list. Someone who tabbed in could never tab past, so it isn't told of them.
 */
function hideTabbing(event: FocusEvent): void {
  if (event.target.matches('li:focus-visible, li :focus-visible')) event.stopPropagation();
}

export function Toasts(): ReactNode {
  return (
    <div onFocusCapture={hideTabbing}>
      <Toaster
        position="bottom-right"
        expand
        toastOptions={{
          unstyled: true,
          classNames: {
            toast: 'card flex w-full items-center gap-2 px-3 py-2.5 font-sans text-sm shadow-lg',
            error: '[&_svg]:text-danger',
            warning: '[&_svg]:text-warning',
            success: '[&_svg]:text-success',
            content: 'min-w-0',
            description:
              'text-muted! mt-1 max-h-40 overflow-y-auto border-l-2 pl-2 wrap-anywhere whitespace-pre-wrap',
            cancelButton: 'text-muted ml-auto min-h-6 shrink-0 px-1 font-medium',
            actionButton: 'text-accent ml-auto min-h-6 shrink-0 px-1 font-medium',
          },
        }}
      />
    </div>
  );
}
