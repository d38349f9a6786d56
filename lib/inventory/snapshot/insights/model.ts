/** One of the checks that EKS runs on a cluster. None of its prose is kept, but for its title. */
export interface Insight {
  title: string;
  /** `other`: a misconfiguration, or a category that is new. */
  category: (typeof CATEGORIES)[number];
  status: (typeof STATUSES)[number];
  /** The minor that an upgrade insight is for. */
  minor?: string;
  /** When EKS last ran it. */
  refreshedAt?: string;
  /** What `describe-insight` adds to one that fails. */
  details?: Details;
}

export const CATEGORIES = ['upgrade', 'rollback', 'other'] as const;
export const STATUSES = ['passing', 'warning', 'error', 'unknown'] as const;

export interface Details {
  /** Older than the insight's own, where only its summary has come since. */
  refreshedAt?: string;
  /** Also those that nobody calls, which EKS lists too. */
  apis: DeprecatedApi[];
  /** Only those that fail. */
  resources: Resource[];
  addons: CompatibleAddon[];
}

export interface DeprecatedApi {
  /** `group/version/resource`. */
  name: string;
  removedIn?: string;
  callers: Caller[];
}

export interface Caller {
  /** The first word of its user agent. */
  agent?: string;
  /** In the 30 days before the refresh. */
  requests?: number;
  lastAt?: string;
}

export interface Resource {
  /** `type/name` or `type/namespace/name`. Absent: EKS names only the API. */
  name?: string;
  api?: string;
}

export interface CompatibleAddon {
  name: string;
  /** Of the versions that work with the insight's minor. */
  oldest?: string;
  newest?: string;
}

/** What each text may look like, whether it is read or pushed. Twelve digits may be the id of an AWS account. */
export const SHAPES = {
  title: /^(?!.*\d{12})\w[\w .,:()+'-]{0,119}$/,
  minor: /^1\.\d{1,3}$/,
  api: /^(?!.*\d{12})([a-z0-9.-]{1,253}\/)?v\d[a-z0-9]{0,20}\/[a-z0-9]{1,63}$/,
  name: /^(?!.*\d{12})\w[\w.:+-]{0,252}(\/\w[\w.:+-]{0,252}){0,2}$/,
  version: /^v?\d{1,4}\.[\w.+-]{1,60}$/,
};

export function isFailing({ status, category }: Insight): boolean {
  return category !== 'rollback' && (status === 'error' || status === 'warning');
}
