import type { FactKind } from '../model';
import { isFields, type Fields } from '../values';

/** Keeps a fact. Its name and value are constants, or have passed an allow-list. */
export type Keep = (kind: FactKind, name: string, where: string, value?: string) => void;

export function itemsOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isFields) : [];
}

export function textsOf(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}
