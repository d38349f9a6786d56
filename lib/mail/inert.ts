import { oneLine } from '@/lib/platform/wording';

/** Users' text as one line, with no address in it that a mail program would turn into a link. */
export function inert(text: string): string {
  return oneLine(text.replace(/\p{Bidi_Control}/gu, ''))
    .replace(/:\/\/([^\s/]*)/g, (_, host: string) => `[:]//${withoutHosts(host)}`)
    .replace(/\bwww\.[^\s/]+/gi, withoutHosts)
    .replace(/\b(mailto|tel):(?=\S)/gi, '$1[:]');
}

/** Some programs also link a bare `example.com`. Breaking those would spoil every API group, so it is only for strangers. */
export function withoutHosts(text: string): string {
  return text.replace(/(?<=[\p{L}\p{N}])[.。．｡](?=[\p{L}\p{N}])/gu, '[.]');
}
