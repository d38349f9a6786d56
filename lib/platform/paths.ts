type Query = Record<string, string | null | undefined>;

/** The addresses of pages, for links, redirects and exports alike. */
export const paths = {
  entry: (id: string) => `/notes/${id}`,
  /** Kubernetes' go without saying. */
  notes: (query: Query) =>
    withQuery('/notes', { ...query, product: query.product === 'kubernetes' ? null : query.product }),
  feed: (query: Query) => withQuery('/notes/feed.atom', query),
  release: (version: string) => `/releases/${version}`,
  team: (team: string) => `/teams/${team}`,
  inbox: (team: string) => `/teams/${team}/inbox`,
  addons: (team: string) => `/teams/${team}/addons`,
  playbook: (team: string) => `/teams/${team}/settings/playbook`,
  destinations: (team: string) => `/teams/${team}/settings/destinations`,
  settings: (team: string) => `/teams/${team}/settings`,
  cluster: (team: string, name: string) => `/teams/${team}/clusters/${encodeURIComponent(name)}`,
  plan: (team: string, id: string) => `/teams/${team}/plans/${id}`,
  owners: (team: string) => `/teams/${team}/owners`,
  /** With no name, what has no owner. */
  owner: (team: string, name: string) => `/teams/${team}/owners/${name ? encodeURIComponent(name) : '-'}`,
  shared: (token: string) => `/shared/${token}`,
  join: (token: string) => `/join/${token}`,
  confirmMail: (token: string) => `/mail/confirm/${token}`,
  stopMail: (token: string) => `/mail/stop/${token}`,
  calendar: (token: string) => `/shared/${token}/calendar.ics`,
  rollouts: (team: string) => `/teams/${team}/rollouts`,
  rollout: (team: string, id: string) => `/teams/${team}/rollouts/${id}`,
  /** A rollout's task, by one of its items. */
  task: (team: string, rolloutId: string, item: string) =>
    withQuery(`/teams/${team}/rollouts/${rolloutId}`, { view: 'checklist', item }),
} as const;

/** A path with the parameters that have a value. */
export function withQuery(path: string, parameters: Query): string {
  const given = Object.entries(parameters).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length ? `${path}?${String(new URLSearchParams(given)).replaceAll('%2C', ',')}` : path;
}

/** Where to go after signing in: the given path if it stays on this site, or else the start. */
export function localPath(given = '/'): string {
  const base = 'http://pilotage.invalid';
  const url = URL.parse(given, base);
  return url?.origin === base && !url.pathname.startsWith('//') ? url.pathname + url.search + url.hash : '/';
}
