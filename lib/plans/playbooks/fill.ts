import { formatMinor, formatVersion } from '@/lib/kubernetes/version';
import type { HopContext, PlacedStep } from './model';
import { CODE, isPlaceholder, PLACEHOLDER } from './placeholders';
import { explainVariables, quotingAfter, shellWords, variableFor, wordFor } from './shell';

/** By placeholder: its value, and where a command needs another, its shell word. */
interface Values {
  texts: Map<string, string>;
  words: Map<string, string>;
}

/** The same in a shell, in any quotes, and in Markdown. */
const PLAIN = /^[\w.,:/=@%+-]+$/;

export function valuesOf(hop: HopContext, stopover: string | null): Values {
  const { cluster, distribution, from, to, toPatch, labels = [] } = hop;
  const context = hop.context ?? cluster;
  const words = shellWords(context, distribution, toPatch);
  const texts = {
    ...Object.fromEntries(Object.entries(words).filter(([, word]) => PLAIN.test(word))),
    ...{
      cluster,
      context,
      distribution,
      environment: hop.environment ?? '',
      stopover: stopover ?? '',
    },
    ...{ from: formatVersion(from), to: formatVersion(to), toPatch: formatVersion(toPatch) },
    ...{ fromMinor: formatMinor(from), toMinor: formatMinor(to) },
  };
  const labelled = labels.flatMap((label): [string, string][] => {
    const [, key, value] = /^(.+?) ?= ?(.*)$/.exec(label) ?? [];
    return value ? [[`label.${key}`, value]] : [];
  });
  return { texts: new Map([...Object.entries(texts), ...labelled]), words: new Map(Object.entries(words)) };
}

export function fillStep(step: PlacedStep, values: Values): PlacedStep {
  const commands = step.commands?.map((command, index, all) =>
    inShell(command, values, all.slice(0, index).join('\n') + '\n'),
  );
  const body = step.body
    ?.split(CODE)
    .map((part, index) =>
      index % 2
        ? part.replace(/[^`]+/g, (code) => inShell(code, values).replaceAll('`', 'ˋ'))
        : inProse(part, values, (text) => text.replace(/[\\`*_[\]<>#|~&@:]/g, '\\$&')),
    )
    .join('');
  const notes = [...leftToVariables(step.commands ?? [], values), explainVariables(commands ?? [])];
  return {
    ...step,
    title: inProse(step.title, values, (text) => text.replaceAll('`', "'")),
    body: [body, ...notes].filter(Boolean).join('\n\n') || null,
    commands,
  };
}

/** In one pass, so that a value which looks like a placeholder stays as it is. */
function fill(text: string, valueOf: (name: string, offset: number) => string): string {
  return text.replace(PLACEHOLDER, (whole, name: string, offset: number) =>
    isPlaceholder(name) ? valueOf(name, offset) : whole,
  );
}

function inProse(text: string, { texts }: Values, escape: (text: string) => string): string {
  return fill(text, (name) => escape(texts.get(name) || `(no ${name.replace('.', ' ')})`));
}

/** A value stays one word, also between the team's quotes, which are closed around it. */
function inShell(command: string, { texts, words }: Values, before = ''): string {
  return fill(command, (name, offset) => {
    const word = words.get(name) ?? wordFor(name, texts.get(name));
    if (PLAIN.test(word)) return word;
    const quote = quotingAfter(before + command.slice(0, offset));
    if (quote === 'unknown') return variableFor(name);
    return quote === '"' && !word.includes("'") ? word.replaceAll('"', '') : quote + word + quote;
  });
}

/** A sentence on each value that the cluster lacks, or that no command may be given. */
function leftToVariables(commands: string[], { texts, words }: Values): string[] {
  const names = commands.flatMap((command) =>
    Array.from(command.matchAll(PLACEHOLDER), ([, name = '']) => name),
  );
  const left = [...new Set(names)].filter(
    (name) => isPlaceholder(name) && !words.has(name) && wordFor(name, texts.get(name)) === variableFor(name),
  );
  return left.map((name) => {
    const what = name.replace(/\.(.*)/, ' `$1`');
    const why = texts.get(name)
      ? `This cluster's ${what} could be taken for an option or a file`
      : `This cluster has no ${what}`;
    return `**${why}.** The commands stop until you set \`$${variableFor(name).replace(/\W/g, '')}\`.`;
  });
}
