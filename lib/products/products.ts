import * as index from '.';
import { DISTRIBUTION_IDS, DISTRIBUTIONS, type Calendar, type Distribution } from './distributions';
import type { Hazard } from './hazard';
import type { Addon, DistributionProduct, Product, SupportCalendar } from './model';

const { kubernetes, ...others } = index;

/** Kubernetes, then the others by id. */
export const PRODUCTS: Product[] = [
  kubernetes,
  ...Object.values(others).sort((a, b) => (a.id < b.id ? -1 : 1)),
];

export const ADDONS_AND_COMPONENTS: Addon[] = PRODUCTS.filter(
  (product) => product.kind !== 'kubernetes' && product.kind !== 'distribution',
);

export const ADDONS: Addon[] = ADDONS_AND_COMPONENTS.filter(({ kind }) => kind === 'addon');

export const HAZARDS: Hazard[] = PRODUCTS.flatMap(({ hazards = [] }) => hazards);

export function productOf(distribution: Distribution): DistributionProduct {
  return index[distribution];
}

export const CONTEXT_NAMES: RegExp[] = DISTRIBUTION_IDS.flatMap((id) => productOf(id).contextName ?? []);

/** Upstream's first. `product` is the id of the product that has it. */
export const CALENDARS = Object.fromEntries(
  DISTRIBUTION_IDS.map((distribution) => {
    const { calendar } = DISTRIBUTIONS[distribution];
    const { id, name, support } = calendar === 'upstream' ? kubernetes : productOf(calendar);
    return [calendar, { product: id, name, ...support }];
  }),
) as Record<Calendar, SupportCalendar & { product: string; name: string }>;

export const CALENDAR_IDS = Object.keys(CALENDARS) as Calendar[];
