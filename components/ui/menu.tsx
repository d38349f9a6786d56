'use client';

import { Check } from 'lucide-react';
import NextLink from 'next/link';
import { DropdownMenu as Radix } from 'radix-ui';
import type { ComponentProps, ReactNode } from 'react';

const ITEM =
  'data-highlighted:bg-sunken aria-[current]:text-accent [&>svg]:text-muted flex min-h-8 cursor-pointer items-center gap-2 rounded px-2 wrap-anywhere outline-none';

export function Menu({
  trigger,
  align = 'end',
  defaultOpen,
  children,
}: {
  trigger: ReactNode;
  align?: 'start' | 'end';
  defaultOpen?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <Radix.Root modal={false} defaultOpen={defaultOpen}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="card z-50 max-h-(--radix-dropdown-menu-content-available-height) max-w-xs min-w-48 overflow-y-auto p-1 shadow-lg outline-none"
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function MenuItem(props: ComponentProps<typeof Radix.Item>): ReactNode {
  return <Radix.Item className={ITEM} {...props} />;
}

export function MenuLink({ download, ...props }: ComponentProps<'a'> & { href: string }): ReactNode {
  return (
    <MenuItem asChild>
      {download ? <a download {...props} /> : <NextLink prefetch={false} {...props} />}
    </MenuItem>
  );
}

interface ChoiceProps {
  value: string;
  choices: { value: string; label: ReactNode }[];
  onChange(value: string): void;
}

export function MenuChoice({ value, choices, onChange }: ChoiceProps): ReactNode {
  return (
    <Radix.RadioGroup value={value} onValueChange={onChange}>
      {choices.map((choice) => (
        <Radix.RadioItem key={choice.value} value={choice.value} className={ITEM}>
          {choice.label}
          <Radix.ItemIndicator className="ml-auto">
            <Check />
          </Radix.ItemIndicator>
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  );
}

export function MenuLabel(props: ComponentProps<typeof Radix.Label>): ReactNode {
  return <Radix.Label className="text-muted truncate px-2 py-1 text-xs" {...props} />;
}

export function MenuSeparator(): ReactNode {
  return <Radix.Separator className="-mx-1 my-1 border-t" />;
}
