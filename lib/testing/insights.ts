type Fields = Record<string, unknown>;

export const ACCOUNT = '210987654321';
export const REFRESHED = '2026-08-31T06:00:00+02:00';

/** An insight as `aws eks list-insights` has it. */
export function summary(name: string, minor: string, status: string, rest: Fields = {}): Fields {
  return {
    id: '5d0c1f52-7a1e-4c0b-9a55-0e6f3b7c2d19',
    name,
    category: 'UPGRADE_READINESS',
    kubernetesVersion: minor,
    lastRefreshTime: REFRESHED,
    lastTransitionTime: '2026-03-02T06:00:00+01:00',
    description: `A check of account ${ACCOUNT}.`,
    insightStatus: { status, reason: `A reason that names account ${ACCOUNT}.` },
    ...rest,
  };
}

/** What `aws eks describe-insight` prints. */
export function described(name: string, minor: string, status: string, rest: Fields = {}): Fields {
  const details = { resources: [], categorySpecificSummary: { deprecationDetails: [] } };
  return { insight: summary(name, minor, status, { recommendation: 'Mend it.', ...details, ...rest }) };
}

export const REMOVED_IN_1_32 = 'Deprecated APIs removed in Kubernetes v1.32';

/** Flow schemas have these callers, each given as its user agent and last request. Nobody calls the other API. */
export function flowSchemaCalls(callers: Record<string, string | number>, rest: Fields = {}): Fields {
  const detail = (resource: string, clientStats: Fields[]): Fields => ({
    usage: `/apis/flowcontrol.apiserver.k8s.io/v1beta3/${resource}`,
    replacedWith: `/apis/flowcontrol.apiserver.k8s.io/v1/${resource}`,
    stopServingVersion: '1.32',
    startServingReplacementVersion: '1.29',
    clientStats,
  });
  const stats = Object.entries(callers).map(([userAgent, lastRequestTime]) => ({
    userAgent,
    numberOfRequestsLast30Days: 1440,
    lastRequestTime,
  }));
  const deprecationDetails = [detail('flowschemas', stats), detail('prioritylevelconfigurations', [])];
  return described(REMOVED_IN_1_32, '1.32', stats.length > 0 ? 'ERROR' : 'PASSING', {
    categorySpecificSummary: { deprecationDetails },
    ...rest,
  });
}
