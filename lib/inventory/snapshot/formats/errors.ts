import { WATCHED_KINDS } from '../kinds';
import { EMPTY_LIST } from '../listings';
import type { FileReading } from '../reading';
import { textAt } from '../values';
import type { DocumentReader, TextReader } from './format';

const FAILED = 'A command failed here, so its output is missing. Run it again.';

/** What kubectl, Helm and the AWS command print in place of output. */
export const commandError: TextReader = {
  starts: (line) =>
    /^(Error from server|[eE]rror: |The connection to the server|Unable to connect to the server|No resources found|(aws: .*)?An error occurred \()/.test(
      line,
    ),
  continues: () => false,
  read({ text, line }, file) {
    if (text.startsWith('No resources found')) file.readAs(EMPTY_LIST);
    else if (/forbidden/i.test(text)) forbidden(text, line, file);
    else file.gap(line, FAILED);
  },
};

/** What the API server sends in place of an object. */
export const failureStatus: DocumentReader = {
  matches: (document) => document.kind === 'Status' && document.status === 'Failure',
  read(document, line, file) {
    if (textAt(document, 'code') === '403') forbidden(textAt(document, 'message'), line, file);
    else file.gap(line, FAILED);
  },
};

/** Only the name of a kind that Pilotage knows is passed on, since the message is the input's. */
function forbidden(message: string, line: number, file: FileReading): void {
  const [, listed, refused] =
    /resource "([a-z]+)"|\b([a-z]+)[\w.-]* is forbidden/.exec(message.slice(0, 1000)) ?? [];
  const resource = WATCHED_KINDS.find((kind) => kind.resource === (listed ?? refused))?.resource;
  const reason = `kubectl was forbidden to read ${resource ?? 'something'}. Run the command with an account that may list it.`;
  file.gap(line, reason, 'forbidden', resource);
}
