import { Cursor } from './cursor';
import type { Passage } from './document';
import type { JsonText } from './json';
import { YamlLines } from './yaml-lines';

/** A command's output, or a kind of file, that is told by its lines and is neither YAML nor JSON. */
export interface LineFormat {
  starts: (line: string) => boolean;
  /** Whether the line after one of its own belongs to it too. */
  continues: (line: string, previous: string) => boolean;
}

export type Part<Format> = JsonText | (Passage & { format: Format | 'yaml' });

const PROMPT = [
  /^(\$|%|❯|➜|λ|>|~|PS [^>]{0,300}>|[A-Z]:\\[^>]{0,300}>)(\s|$|kubectl|helm)/,
  /^(\([\w.-]+\) )?\[?[\w.-]+@[\w.-]+[: ][^$#%]{0,300}[$#%](\s|$)/,
  /^[\w.~/()[\]-]{1,100} ?[$#%❯] ?(sudo |kubectl |k |helm |cat |$)/,
  /^(sudo )?(kubectl|helm|cat|aws) [\w/-]/,
  /^(```|==> .* <==$)/,
];
const SEPARATOR = /^(---|\.\.\.)(?=\s|$)|^%YAML /;
/** What kubectl and Helm write to standard error, which may land anywhere in their output. */
const WARNING = /^(Warning: |WARNING: |[IWE]\d{4} \d\d:\d\d:\d\d|Flag --\S+ has been deprecated)/;
const JSON_START = /[ \t]*(\{\s*["}]|\[\s*[{\]])/y;

const WARNING_LINES = new RegExp(`(?<![^\\n])${WARNING.source.slice(1)}[^\\n]*`, 'g');
/** Indented lines and the items of a list only go on with a document. */
const INNER_LINE = /^(\s|- |$)/;
const LAST_INNER_LINE = /\n(?!\s|- )/g;
/** Most of the other lines of manifests. No prompt or command's output starts so. */
const USUAL_LINE = /^(---$|# Source: |(apiVersion|kind|metadata|spec|data|status):( |$))/;

/**
 * Cuts a text into YAML documents, JSON values and the outputs of other commands, leaving out prompts and warnings.
 * `line` is the number of its first line.
 */
export function* partsOf<Format extends LineFormat>(
  text: string,
  formats: Format[],
  line = 1,
): Generator<Part<Format>> {
  const cursor = new Cursor(text, line);
  let yaml = new YamlLines(cursor);
  const yamlPart = (): Part<Format> => {
    const lines = text.slice(yaml.index, cursor.index);
    const kept = yaml.hasWarning ? lines.replace(WARNING_LINES, '') : lines;
    return { format: 'yaml', line: yaml.line, text: lines.endsWith('\n') ? kept : `${kept}\n` };
  };
  while (!cursor.isDone()) {
    const content = cursor.peek();
    const isUsual = USUAL_LINE.test(content);
    const isWarning = !isUsual && WARNING.test(content);
    if (!isUsual && !yaml.hasContent && cursor.isAt(JSON_START)) {
      yield cursor.takeJson();
    } else if (yaml.index === cursor.index && (isWarning || content.trim() === '')) {
      cursor.takeLine();
    } else if (isWarning) {
      yaml.hasWarning = true;
      cursor.takeLine();
      continue;
    } else if (!isUsual && INNER_LINE.test(content)) {
      if (yaml.hasContent) cursor.skipPast(LAST_INNER_LINE);
      else yaml.add(cursor.takeLine());
      continue;
    } else {
      const format = isUsual ? undefined : formats.find((each) => each.starts(content));
      const separator = SEPARATOR.exec(content)?.[0];
      const isPrompt = !isUsual && PROMPT.some((prompt) => prompt.test(content));
      const isJson = (content[0] === '{' || content[0] === '[') && cursor.isAt(JSON_START);
      if (!format && !separator && !isPrompt && !isJson && !yaml.isEndedBy(content)) {
        yaml.add(cursor.takeLine());
        continue;
      }
      if (yaml.hasContent) yield yamlPart();
      if (format) yield { format, line: cursor.line, text: cursor.takeWhile(format.continues) };
      else if (separator === '---') cursor.skip(separator.length);
      else if (separator || isPrompt) cursor.takeLine();
    }
    yaml = new YamlLines(cursor);
  }
  if (yaml.hasContent) yield yamlPart();
}
