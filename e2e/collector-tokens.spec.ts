import { inspect } from './support/inspect';
import { join, setUp } from './support/people';
import { expect, test } from './support/test';

test("collectors outlast their token's maker once an owner, who is warned, has taken it over", async ({
  pilotage,
  newPage,
}) => {
  const owner = await setUp(await newPage(), pilotage);
  const maker = await join(await newPage(), owner);
  await maker.getByRole('link', { name: 'Settings' }).click();
  await maker.getByRole('button', { name: 'Set up collectors' }).click();
  await maker.getByRole('button', { name: 'Create token' }).click();
  const headers = { authorization: `Bearer ${await maker.getByText(/^pilotage_/).innerText()}` };
  await inspect(maker, "a collector's commands");

  const warning = 'Every collector that pushes with “Collectors” will stop.';
  await maker.goto('/account');
  await maker.getByRole('button', { name: 'Leave Platform' }).click();
  await expect(maker.getByRole('dialog')).toContainText(warning);

  const dialog = owner.getByRole('dialog');
  await expect(owner.getByText('Its collectors stop if Test Member leaves the team.')).toBeVisible();
  await owner.getByRole('button', { name: 'Remove Test Member' }).click();
  await expect(dialog).toContainText(warning);
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await owner.getByRole('button', { name: 'Take over Collectors' }).click();
  await dialog.getByRole('button', { name: 'Take over' }).click();
  await expect(owner.getByText('Acts as Test Owner')).toBeVisible();

  await owner.getByRole('button', { name: 'Remove Test Member' }).click();
  await expect(dialog).not.toContainText(warning);
  await dialog.getByRole('button', { name: 'Remove', exact: true }).click();
  await expect(owner.getByText('Test Member')).toHaveCount(0);
  expect(await (await owner.request.get('/api/v1/team', { headers })).json()).toEqual({ ownerLabel: null });
});
