import { escapeHtml } from '@/lib/platform/markdown';
import { readSettings } from '@/lib/platform/settings';
import { shortened } from '@/lib/platform/wording';
import { inert } from './inert';
import type { Mail, MailLine } from './model';

const SUBJECT_LENGTH = 160;

// Inline, as many mail programs drop a style element.
const STYLES = {
  body: 'max-width:600px;margin:0 auto;padding:16px;font:15px/1.5 system-ui,sans-serif;color:#171b24;background:#ffffff;overflow-wrap:anywhere',
  heading: 'margin:20px 0 8px;font-size:16px',
  line: 'margin:0 0 12px',
  link: 'color:#1f5bd0',
  note: 'font-size:13px;color:#596173',
  quote: 'margin:4px 0 0;padding-left:10px;border-left:3px solid #d5d9e0',
  button:
    'display:inline-block;padding:8px 16px;border-radius:6px;background:#1f5bd0;color:#ffffff;font-weight:600;text-decoration:none',
  foot: 'margin-top:24px;padding-top:12px;border-top:1px solid #d5d9e0;font-size:13px;color:#596173',
};

export function render(mail: Mail, stopHref: string): { subject: string; text: string; html: string } {
  return { subject: subjectOf(mail), text: asText(mail, stopHref), html: asHtml(mail, stopHref) };
}

export function absolute(href: string): string {
  return new URL(href, readSettings().url).href;
}

function subjectOf({ subject }: Mail): string {
  // A mail program would decode `=?…?=` into text that was never checked.
  return shortened(inert(subject.replaceAll('`', '')).replaceAll('=?', '= ?'), SUBJECT_LENGTH);
}

function asText({ sections = [], paragraphs = [], action, why }: Mail, stopHref: string): string {
  const lineOf = ({ text, note, quote, href }: MailLine): string =>
    [`* ${inert(text)}`, note && inert(note), quote && `> ${inert(quote)}`, href && absolute(href)]
      .filter(Boolean)
      .join('\n  ');
  return [
    ...sections.flatMap(({ heading, lines }) => [inert(heading), ...lines.map(lineOf)]),
    ...paragraphs.map(inert),
    ...(action ? [`${action.label}:\n${absolute(action.href)}`] : []),
    `-- \n${inert(why)}\nStop these mails: ${absolute(stopHref)}\n`,
  ].join('\n\n');
}

function asHtml({ sections = [], paragraphs = [], action, why }: Mail, stopHref: string): string {
  const lineOf = ({ text, note, quote, href }: MailLine): string =>
    element('div', 'line', [
      href ? link(href, text) : words(text),
      note && element('div', 'note', [words(note)]),
      quote && element('div', 'quote', [words(quote)]),
    ]);
  const body = element('div', 'body', [
    ...sections.flatMap(({ heading, lines }) => [
      element('h2', 'heading', [words(heading)]),
      ...lines.map(lineOf),
    ]),
    ...paragraphs.map((text) => `<p>${words(text)}</p>`),
    action && `<p>${link(action.href, action.label, 'button')}</p>`,
    element('div', 'foot', [words(why), link(stopHref, 'Stop these mails')]),
  ]);
  return `<!doctype html>\n<html lang="en"><head><meta name="viewport" content="width=device-width"></head><body>${body}</body></html>`;
}

function element(tag: string, style: keyof typeof STYLES, children: (string | null | undefined)[]): string {
  return `<${tag} style="${STYLES[style]}">${children.filter(Boolean).join('\n')}</${tag}>`;
}

function link(href: string, text: string, style: keyof typeof STYLES = 'link'): string {
  return `<a href="${escapeHtml(absolute(href))}" style="${STYLES[style]}">${words(text)}</a>`;
}

function words(text: string): string {
  return escapeHtml(inert(text)).replace(/`([^`]+)`/g, '<code>$1</code>');
}
