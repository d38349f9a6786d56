import type { ReactNode } from 'react';

export const PALETTE = {
  label: 'Go to anything',
  scrim: 'bg-scrim fixed inset-0 z-40 flex items-start justify-center p-3 sm:pt-[12vh]',
  box: 'card w-full max-w-lg overflow-hidden shadow-xl',
  input: {
    autoFocus: true,
    placeholder: 'Find a cluster, a command or a note…',
    className: 'placeholder:text-muted h-11 w-full border-b px-4 outline-none',
  },
};

/** What has been typed into the palette, and whether Enter has been pressed on it. */
export interface Typed {
  text: string;
  entered: boolean;
}

interface Props {
  onType(typed: Typed): void;
  onClose(): void;
}

/** The palette without its list. It takes what is typed while the palette's code is on its way. */
export function PaletteFrame({ onType, onClose }: Props): ReactNode {
  return (
    <div
      className={PALETTE.scrim}
      onClick={({ target, currentTarget }) => target === currentTarget && onClose()}
    >
      <div role="dialog" aria-label={PALETTE.label} className={PALETTE.box}>
        <input
          {...PALETTE.input}
          aria-label={PALETTE.label}
          onChange={({ target }) => onType({ text: target.value, entered: false })}
          onKeyDown={({ key, currentTarget, nativeEvent }) => {
            if (nativeEvent.isComposing) return;
            if (key === 'Enter') onType({ text: currentTarget.value, entered: true });
            if (key === 'Escape') onClose();
          }}
        />
        <p className="text-muted px-4 py-2.5">Loading…</p>
      </div>
    </div>
  );
}
