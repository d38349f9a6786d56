import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

/** In both themes on a wide screen, and at the width of a phone. */
export async function inspect(page: Page, name: string) {
  const size = page.viewportSize()!;
  for (const [colorScheme, width] of [
    ['light', 1280],
    ['dark', 1280],
    ['dark', 375],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await expect(page.locator('html')).toHaveClass(new RegExp(colorScheme));
    // The other mode is for pages with frames, and opens a tab each time.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    const { violations } = await axe.withTags(WCAG_22_AA).analyze();
    const found = violations.map(
      ({ id, nodes }) => `${id}: ${nodes[0]?.html.slice(0, 200)} ${nodes[0]?.failureSummary}`,
    );
    expect.soft(found, `${name}, ${colorScheme}`).toEqual([]);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), `${name} fits ${width}px`)
      .toBeLessThanOrEqual(width);
    const cutOff = await page
      .getByRole('table')
      .evaluateAll((all) =>
        all.filter((one) => one.scrollWidth > one.parentElement!.clientWidth + 1).map((one) => one.ariaLabel),
      );
    expect.soft(cutOff, `${name}'s tables fit ${width}px`).toEqual([]);
  }
  await page.setViewportSize(size);
}
