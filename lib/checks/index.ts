// Every check. `run.ts` puts them in order.

export { addonApis } from './addon-apis';
export { addons } from './addons';
export { advisories } from './advisories';
export { chartVersions } from './chart-versions';
export { eksInsights } from './eks-insights';
export { hazards } from './hazards';
export { nodeImages } from './node-images';
export { optInApis } from './opt-in-apis';
export { proposedRemovals } from './proposed-removals';
export { readiness } from './readiness';
export { removedApis } from './removed-apis';
export { removedSettings } from './removed-settings';
export { sidecars } from './sidecars';
export { versionSkew } from './version-skew';
