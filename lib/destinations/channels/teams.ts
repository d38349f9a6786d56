import type { Message } from '../model';
import { BY_STATUS, forChat, type Run } from './chat';
import type { Channel } from './model';
import { acceptUrl, post } from './post';

/** A workflow that starts "when a Teams webhook request is received". */
export const teams: Channel = {
  accept: acceptUrl,
  send: ({ target }, { message }) =>
    post(target, {
      body: JSON.stringify(teamsPayload(message)),
      read({ status, body }) {
        // The older connectors answer 200, and give Teams' own status in a sentence.
        const behind = /endpoint returned HTTP error (\d{3})/.exec(body)?.[1];
        if (behind)
          return { result: BY_STATUS[Number(behind)] ?? 'retry', answer: `Teams answered ${behind}.` };
        // A workflow that is turned off answers 400 to everything.
        if (body.includes('WorkflowTriggerIsNotEnabled'))
          return { result: 'gone', answer: 'Its workflow is turned off.' };
        return BY_STATUS[status] ? { result: BY_STATUS[status] } : null;
      },
    }),
};

/** An Adaptive Card of text runs, as a TextBlock reads Markdown. */
function teamsPayload(message: Message): object {
  const { title, items, ending } = forChat(message);
  const content = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.4',
    msteams: { width: 'Full' },
    body: [title, ...items.map((runs) => [{ text: '• ' }, ...runs]), ending].map(blockOf),
  };
  return {
    type: 'message',
    attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content }],
  };
}

function blockOf(runs: Run[]): object {
  return {
    type: 'RichTextBlock',
    inlines: runs.map(({ text, style, url }) => ({
      type: 'TextRun',
      text,
      ...(style === 'bold' && { weight: 'Bolder' }),
      ...(style === 'code' && { fontType: 'Monospace' }),
      ...(url && { selectAction: { type: 'Action.OpenUrl', url } }),
    })),
  };
}
