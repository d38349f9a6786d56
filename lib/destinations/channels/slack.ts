import type { Message } from '../model';
import { BY_STATUS, forChat, type Run } from './chat';
import type { Channel } from './model';
import { acceptUrl, post } from './post';

/** An incoming webhook: https://docs.slack.dev/messaging/sending-messages-using-incoming-webhooks */
export const slack: Channel = {
  accept: acceptUrl,
  send: ({ target }, { message }) =>
    post(target, {
      body: JSON.stringify(slackPayload(message)),
      read: ({ status, body }) =>
        status < 400
          ? null
          : {
              ...(BY_STATUS[status] && { result: BY_STATUS[status] }),
              ...(/^[a-z]+(_[a-z]+){1,6}$/.test(body) && { answer: `Slack answered ${status} ${body}.` }),
            },
    }),
};

/** Rich text, as mrkdwn has no way to escape an asterisk. `text` is all that a notification or a screen reader gets. */
function slackPayload(message: Message): object {
  const { title, items, ending } = forChat(message);
  const list = { type: 'rich_text_list', style: 'bullet', elements: items.map(sectionOf) };
  const elements = [sectionOf(title), ...(items.length > 0 ? [list] : []), sectionOf(ending)];
  return {
    text: escaped(`${title[0]?.text}. ${message.advice} ${message.url}`),
    ...{ mrkdwn: false, unfurl_links: false, unfurl_media: false },
    blocks: elements.map((element) => ({ type: 'rich_text', elements: [element] })),
  };
}

function sectionOf(runs: Run[]): object {
  return {
    type: 'rich_text_section',
    elements: runs.map(({ text, style, url }) => ({
      ...{ type: url ? 'link' : 'text', text, url },
      style: style && { [style]: true },
    })),
  };
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
