// Every way into the server, and who may use it. `isolation.spec.ts` fails for one that is missing here.

/** The ids of things in the team under attack. */
export type Ids = Record<
  | 'team'
  | 'cluster'
  | 'plan'
  | 'hop'
  | 'item'
  | 'comment'
  | 'finding'
  | 'snapshot'
  | 'step'
  | 'addon'
  | 'rollout'
  | 'wave'
  | 'task'
  | 'line'
  | 'link'
  | 'destination'
  | 'undo'
  | 'user'
  | 'invitation'
  | 'token',
  string
>;

/**
 * - `public`: anyone, and it shows no team's data.
 * - `link`: whoever has its secret, which here is guessed.
 * - `self`: any account, on itself.
 * - `read`, `write`: a team's. `…-id` names one of its things, so it is also tried from another team with that id.
 * - `admin`: an administrator of the installation.
 */
export type Kind = 'public' | 'link' | 'self' | 'read' | 'read-id' | 'write' | 'write-id' | 'admin';

export const ENTRY = '1.32.0-900200';
/** Also the name of an owner of workloads on it. */
export const CLUSTER = 'vault';

/** By file under `app`: its kind, and an address for it. */
export const PAGES = ({
  team,
  plan,
  hop,
  item,
  finding,
  rollout,
  task,
}: Ids): Record<string, [Kind, string]> => ({
  'page.tsx': ['public', '/'],
  'notes/page.tsx': ['public', `/notes?pr=900200&team=${team}`],
  'notes/feed.atom/route.ts': ['public', `/notes/feed.atom?pr=900200&team=${team}&decision=affects`],
  'notes/[id]/page.tsx': ['public', `/notes/${ENTRY}?team=${team}`],
  'notes/dependencies/page.tsx': ['public', '/notes/dependencies'],
  'releases/page.tsx': ['public', '/releases'],
  'releases/[version]/page.tsx': ['public', '/releases/1.32.0'],
  'sign-in/page.tsx': ['public', '/sign-in'],
  'setup/[token]/page.tsx': ['public', '/setup/guess'],
  'join/[token]/page.tsx': ['public', '/join/guess'],
  'reset/[token]/page.tsx': ['public', '/reset/guess'],
  'mail/confirm/[token]/page.tsx': ['public', '/mail/confirm/guess'],
  'mail/stop/[token]/page.tsx': ['public', '/mail/stop/guess'],
  'mail/stop/[token]/now/route.ts': ['link', 'POST /mail/stop/guess/now'],
  'shared/[token]/page.tsx': ['link', '/shared/guess'],
  'shared/[token]/export/route.ts': ['link', '/shared/guess/export?format=md'],
  'shared/[token]/calendar.ics/route.ts': ['link', '/shared/guess/calendar.ics'],
  'api/health/route.ts': ['public', '/api/health'],
  'api/auth/[...nextauth]/route.ts': ['public', '/api/auth/csrf'],
  'api/v1/[[...path]]/route.ts': ['public', '/api/v1/openapi.json'],
  'account/page.tsx': ['self', '/account'],
  'teams/new/page.tsx': ['self', '/teams/new'],
  'admin/people/page.tsx': ['admin', '/admin/people'],
  'admin/sync/page.tsx': ['admin', '/admin/sync'],
  'admin/sync/upload/route.ts': ['admin', 'POST /admin/sync/upload'],
  'teams/[team]/page.tsx': ['read', `/teams/${team}`],
  'teams/[team]/addons/page.tsx': ['read', `/teams/${team}/addons`],
  'teams/[team]/addons/export/route.ts': ['read', `/teams/${team}/addons/export`],
  'teams/[team]/inbox/page.tsx': ['read', `/teams/${team}/inbox`],
  'teams/[team]/settings/playbook/page.tsx': ['read', `/teams/${team}/settings/playbook`],
  'teams/[team]/settings/destinations/page.tsx': ['read', `/teams/${team}/settings/destinations`],
  'teams/[team]/settings/page.tsx': ['read', `/teams/${team}/settings`],
  'teams/[team]/print/page.tsx': ['read', `/teams/${team}/print`],
  'teams/[team]/export/route.ts': ['read', `/teams/${team}/export?format=json`],
  'teams/[team]/products/route.ts': ['read', `/teams/${team}/products`],
  'teams/[team]/places/route.ts': ['read', `/teams/${team}/places`],
  'teams/[team]/events/route.ts': ['read', `/teams/${team}/events`],
  'teams/[team]/details/route.ts': ['read-id', `/teams/${team}/details?of=finding&id=${finding}`],
  'teams/[team]/thread/route.ts': ['read-id', `/teams/${team}/thread?itemId=${item}`],
  'teams/[team]/plans/[plan]/details/route.ts': [
    'read-id',
    `/teams/${team}/plans/${plan}/details?of=item&hopId=${hop}&id=${item}`,
  ],
  'teams/[team]/clusters/[name]/page.tsx': ['read-id', `/teams/${team}/clusters/${CLUSTER}`],
  'teams/[team]/clusters/[name]/snapshots/route.ts': [
    'write-id',
    `POST /teams/${team}/clusters/${CLUSTER}/snapshots`,
  ],
  'teams/[team]/owners/page.tsx': ['read', `/teams/${team}/owners`],
  'teams/[team]/owners/[name]/page.tsx': ['read-id', `/teams/${team}/owners/${CLUSTER}`],
  'teams/[team]/owners/[name]/export/route.ts': [
    'read-id',
    `/teams/${team}/owners/${CLUSTER}/export?format=json`,
  ],
  'teams/[team]/rollouts/page.tsx': ['read', `/teams/${team}/rollouts`],
  'teams/[team]/rollouts/new/page.tsx': ['read', `/teams/${team}/rollouts/new`],
  'teams/[team]/rollouts/[rollout]/page.tsx': ['read-id', `/teams/${team}/rollouts/${rollout}?view=review`],
  'teams/[team]/summary/page.tsx': ['read', `/teams/${team}/summary`],
  'teams/[team]/rollouts/[rollout]/summary/page.tsx': [
    'read-id',
    `/teams/${team}/rollouts/${rollout}/summary`,
  ],
  'teams/[team]/rollouts/[rollout]/print/page.tsx': ['read-id', `/teams/${team}/rollouts/${rollout}/print`],
  'teams/[team]/rollouts/[rollout]/export/route.ts': [
    'read-id',
    `/teams/${team}/rollouts/${rollout}/export?format=json`,
  ],
  'teams/[team]/rollouts/[rollout]/task/route.ts': [
    'read-id',
    `/teams/${team}/rollouts/${rollout}/task?id=${task}`,
  ],
  'teams/[team]/plans/[plan]/page.tsx': ['read-id', `/teams/${team}/plans/${plan}`],
  'teams/[team]/plans/[plan]/print/page.tsx': ['read-id', `/teams/${team}/plans/${plan}/print`],
  'teams/[team]/plans/[plan]/export/route.ts': ['read-id', `/teams/${team}/plans/${plan}/export?format=json`],
});

const account = {
  name: 'Intruder',
  email: 'intruder@example.com',
  password: 'a long enough password',
  token: 'guess',
};
const naming = { snapshot: 1, file: 'kubeadm-flags.env', node: 'planted' };
const destination = { kind: 'slack', target: 'http://127.0.0.1/planted' };
const addon = { name: 'planted', charts: ['planted'] };
const cluster = { name: 'planted', version: '1.33.1', distribution: 'eks' };
const rollout = { name: 'planted', to: '1.34', waves: [{ name: 'planted', clusters: [CLUSTER] }] };

/** By name: its kind, and its argument, which for a team's action follows the team. `own`: a viewer may, on their own things. */
export const ACTIONS = (ids: Ids): Record<string, [Kind | 'own', unknown?]> => ({
  completeSetupAction: ['link', { ...account, team: 'Mine' }],
  joinAction: ['link', account],
  acceptInvitationAction: ['link', 'guess'],
  confirmAddressAction: ['link', 'guess'],
  stopMailAction: ['link', 'guess'],
  setMailAction: ['self', { pace: 'off', address: account.email }],
  resendConfirmationAction: ['self'],
  createTeamAction: ['self', { name: 'Mine' }],
  renameAccountAction: ['self', { name: 'Intruder' }],
  changePasswordAction: ['self', {}],
  unlinkProviderAction: ['self'],
  signOutEverywhereAction: ['self'],
  requestSyncAction: ['admin'],
  issueResetLinkAction: ['admin', ids.user],
  setAdministratorAction: ['admin', { userId: ids.user, admin: true }],
  signOutPersonAction: ['admin', ids.user],
  leaveTeamAction: ['own'],
  markReadAction: ['own', { ids: [1] }],
  createTokenAction: ['own', { name: 'mine', access: 'read-only' }],
  takeOverTokenAction: ['write-id', ids.token],
  revokeTokenAction: ['write-id', ids.token],
  addDestinationAction: ['write', destination],
  changeDestinationAction: ['write-id', { id: ids.destination, name: 'planted' }],
  removeDestinationAction: ['write-id', ids.destination],
  testDestinationAction: ['write-id', ids.destination],
  resendDestinationLinkAction: ['write-id', ids.destination],
  inviteAction: ['write', { role: 'owner' }],
  revokeInvitationAction: ['write-id', ids.invitation],
  setRoleAction: ['write-id', { userId: ids.user, role: 'viewer' }],
  removeMemberAction: ['write-id', ids.user],
  addClusterAction: ['write', cluster],
  previewClusterListAction: ['write', { text: 'planted, 1.33.1' }],
  addClusterListAction: ['write', { text: 'planted, 1.33.1' }],
  changeClusterAction: ['write-id', { id: ids.cluster, archived: true }],
  dismissFindingAction: ['write-id', { findingId: ids.finding, reason: 'planted', dismissedAt: null }],
  takeBackDismissalAction: ['write-id', { findingId: ids.finding, dismissedAt: null }],
  undoAction: ['write-id', ids.undo],
  decideAction: ['write-id', [{ entryId: ENTRY, answer: 'unaffected', clusterId: ids.cluster }]],
  addCommentAction: ['write-id', { subject: { itemId: ids.item }, body: 'planted' }],
  editCommentAction: ['write-id', { id: ids.comment, body: 'planted' }],
  deleteCommentAction: ['write-id', { id: ids.comment }],
  createPlanAction: ['write-id', { clusterId: ids.cluster, to: '1.34' }],
  planClustersAction: ['write-id', { clusterIds: [ids.cluster], to: '1.34' }],
  changeTargetAction: ['write-id', { planId: ids.plan, to: '1.34' }],
  cancelPlanAction: ['write-id', { planId: ids.plan }],
  signOffHopAction: ['write-id', { hopId: ids.hop, reached: '1.32.2', note: 'planted' }],
  undoSignOffAction: ['write-id', { hopId: ids.hop }],
  setPatchHopAction: ['write-id', { planId: ids.plan, to: '1.31.9' }],
  removeSnapshotAction: ['write-id', { clusterId: ids.cluster, snapshotId: ids.snapshot }],
  forgetCollectorAction: ['write-id', ids.cluster],
  nameNodeFileAction: ['write-id', { clusterId: ids.cluster, ...naming }],
  addItemAction: ['write-id', { hopId: ids.hop, title: 'planted' }],
  changeItemAction: ['write-id', { itemId: ids.item, status: 'done' }],
  saveTeamStepAction: ['write-id', { id: ids.step, title: 'planted' }],
  removeTeamStepAction: ['write-id', ids.step],
  createRolloutAction: ['write', rollout],
  arrangeRolloutAction: ['write-id', { rolloutId: ids.rollout, name: 'planted' }],
  planRolloutAction: ['write-id', ids.rollout],
  cancelRolloutAction: ['write-id', { rolloutId: ids.rollout }],
  startEarlyAction: ['write-id', { rolloutId: ids.rollout, waveId: ids.wave, reason: 'planted' }],
  signOffWaveAction: ['write-id', { rolloutId: ids.rollout, hop: '1.32', note: 'planted' }],
  reopenWaveAction: ['write-id', { rolloutId: ids.rollout, hop: '1.32' }],
  answerLinesAction: ['write-id', { rolloutId: ids.rollout, lineIds: [ids.line], answer: 'unsure' }],
  dismissLineAction: ['write-id', { rolloutId: ids.rollout, lineId: ids.line, reason: 'planted' }],
  changeTasksAction: ['write-id', { rolloutId: ids.rollout, taskIds: [ids.task], status: 'done' }],
  addTaskAction: ['write-id', { rolloutId: ids.rollout, hop: '1.32', title: 'planted' }],
  commentOnTaskAction: ['write-id', { rolloutId: ids.rollout, taskId: ids.task, body: 'planted' }],
  answerOfferAction: ['write-id', { rolloutId: ids.rollout, taskId: ids.task, isWanted: true }],
  setOwnerLabelAction: ['write', 'planted'],
  correctOwnerAction: ['write-id', { namespace: 'planted', owner: 'planted', clusterId: ids.cluster }],
  createOwnerLinkAction: ['write', { name: CLUSTER }],
  createCalendarLinkAction: ['own', { name: 'Mine' }],
  revokeLinkAction: ['write-id', ids.link],
  saveOwnAddonAction: ['write-id', { id: ids.addon, ...addon }],
  removeOwnAddonAction: ['write-id', ids.addon],
});

const all = (kind: Kind, paths: string[]) =>
  Object.fromEntries(paths.map((path) => [`GET ${path}`, [kind] as [Kind]]));
const comment = { body: 'planted' };

/** By method and path under `/api/v1`: its kind, and a valid body. */
export const API: Record<string, [Kind, unknown?]> = {
  ...all('public', ['/products', '/entries', '/entries/{id}', '/releases', '/support', '/dependencies']),
  ...all('read', [
    '/addons',
    '/clusters',
    '/decisions',
    '/destinations',
    '/fleet',
    '/metrics',
    '/fleet/addons',
    '/fleet/addons/export',
    '/fleet/blockers',
    '/fleet/export',
    '/inbox',
    '/members',
    '/owners',
    '/plans',
    '/rollouts',
    '/steps',
    '/team',
  ]),
  ...all('read', ['/entries/{id}/clusters', '/entries/{id}/comments', '/entries/{id}/decision']),
  ...all(
    'read-id',
    ['', '/findings', '/plans', '/playbook', '/snapshots', '/targets'].map(
      (part) => `/clusters/{name}${part}`,
    ),
  ),
  ...all(
    'read-id',
    ['', '/comments', '/export', '/history', '/review', '/items/{item}', '/items/{item}/comments'].map(
      (part) => `/plans/{id}${part}`,
    ),
  ),
  'POST /clusters': ['write', cluster],
  'POST /fleet/clusters': ['write', { clusters: [cluster] }],
  'PATCH /clusters/{name}': ['write-id', { archived: true }],
  'POST /clusters/{name}/snapshots': [
    'write-id',
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'planted' } },
  ],
  'DELETE /clusters/{name}/collector': ['write-id'],
  'DELETE /clusters/{name}/snapshots': ['write-id'],
  'DELETE /clusters/{name}/snapshots/{id}': ['write-id'],
  'PATCH /clusters/{name}/node-files': ['write-id', naming],
  'POST /clusters/{name}/plans': ['write-id', { to: '1.34' }],
  'PUT /entries/{id}/decision': ['write-id', { decision: 'unaffected', cluster: CLUSTER }],
  'DELETE /entries/{id}/decision': ['write'],
  'PATCH /decisions': ['write-id', { decisions: [{ entryId: ENTRY, decision: null, cluster: CLUSTER }] }],
  'POST /entries/{id}/comments': ['write', comment],
  'POST /plans/{id}/comments': ['write-id', comment],
  'POST /plans/{id}/items/{item}/comments': ['write-id', comment],
  'PATCH /comments/{id}': ['write-id', comment],
  'DELETE /comments/{id}': ['write-id'],
  'GET /findings/{id}/comments': ['read-id'],
  'POST /findings/{id}/comments': ['write-id', comment],
  'PUT /findings/{id}/dismissal': ['write-id', { reason: 'planted' }],
  'DELETE /findings/{id}/dismissal': ['write-id'],
  'PUT /findings/{id}/acceptance': ['write-id'],
  'DELETE /findings/{id}/acceptance': ['write-id'],
  'POST /plans': ['write-id', { clusters: [CLUSTER], to: '1.34' }],
  'PATCH /plans/{id}': ['write-id', { to: '1.34' }],
  'POST /plans/{id}/cancel': ['write-id', {}],
  'POST /plans/{id}/hops/{hop}/sign-off': ['write-id', { reached: '1.32.2', note: 'planted' }],
  'DELETE /plans/{id}/hops/{hop}/sign-off': ['write-id'],
  'PUT /plans/{id}/patch-hop': ['write-id', { to: '1.31.9' }],
  'POST /plans/{id}/items': ['write-id', { title: 'planted' }],
  'PATCH /plans/{id}/items/{item}': ['write-id', { status: 'done' }],
  'POST /steps': ['write', { title: 'planted' }],
  'PUT /steps/{id}': ['write-id', { title: 'planted' }],
  'DELETE /steps/{id}': ['write-id'],
  'POST /addons': ['write', addon],
  'PUT /addons/{id}': ['write-id', addon],
  'DELETE /addons/{id}': ['write-id'],
  ...all(
    'read-id',
    ['', '/review', '/export', '/tasks/{task}/comments', '/waves/{wave}/change-request'].map(
      (part) => `/rollouts/{id}${part}`,
    ),
  ),
  'POST /rollouts': ['write', rollout],
  'PATCH /rollouts/{id}': ['write-id', { name: 'planted' }],
  'POST /rollouts/{id}/cancel': ['write-id', {}],
  'PUT /rollouts/{id}/waves/{wave}/early-start': ['write-id', { reason: 'planted' }],
  'POST /rollouts/{id}/waves/{wave}/sign-off': ['write-id', { hop: '1.32', note: 'planted' }],
  'PUT /rollouts/{id}/lines/{line}/decision': ['write-id', { decision: 'unsure' }],
  'PUT /rollouts/{id}/lines/{line}/dismissal': ['write-id', { reason: 'planted' }],
  'POST /rollouts/{id}/tasks': ['write-id', { hop: '1.32', title: 'planted' }],
  'PATCH /rollouts/{id}/tasks/{task}': ['write-id', { status: 'done' }],
  'POST /rollouts/{id}/tasks/{task}/comments': ['write-id', comment],
  'POST /destinations': ['write', destination],
  'PATCH /destinations/{id}': ['write-id', { name: 'planted' }],
  'DELETE /destinations/{id}': ['write-id'],
  'POST /destinations/{id}/test': ['write-id'],
  'GET /destinations/{id}/deliveries': ['read-id'],
  'PATCH /team': ['write', { ownerLabel: 'planted' }],
  'GET /owners/{name}/export': ['read-id'],
  'PATCH /owners': ['write-id', { namespace: 'planted', owner: 'planted', cluster: CLUSTER }],
  'PATCH /inbox': ['write', { ids: [1] }],
};

export function apiAddress(template: string, ids: Ids) {
  const subjects: Record<string, string> = {
    entries: ENTRY,
    clusters: ids.snapshot,
    plans: ids.plan,
    comments: ids.comment,
    findings: ids.finding,
    steps: ids.step,
    rollouts: ids.rollout,
    addons: ids.addon,
    destinations: ids.destination,
  };
  const values: Record<string, string> = {
    id: subjects[template.split('/')[1]!]!,
    name: CLUSTER,
    item: ids.item,
    hop: ids.hop,
    wave: ids.wave,
    task: ids.task,
    line: ids.line,
  };
  const query =
    { export: '?format=json', dependencies: '?from=1.31&to=1.33' }[template.split('/').at(-1)!] ?? '';
  return `/api/v1${template.replace(/\{(\w+)\}/g, (_, name) => values[name]!)}${query}`;
}
