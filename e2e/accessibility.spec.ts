import { AxeBuilder } from '@axe-core/playwright'
import { expect } from '@playwright/test'
import { test } from './fixture.ts'
import { openWithKeymap } from './keymap-inputs.ts'
import { visitAllPanels } from './visit-panels.ts'

test('no panel, dialog or tool has a serious fault of accessibility', async ({ launch, directory }) => {
  const mapper = await openWithKeymap(launch, directory, 'Hammer')
  const faults: string[] = []
  await visitAllPanels(mapper, async (name, part) => {
    // The other mode opens a second page for each check, which Electron does not allow.
    const axe = new AxeBuilder({ page: mapper.page }).setLegacyMode().options({ resultTypes: ['violations'] })
    const { violations } = await axe.include(part).analyze()
    for (const { id, impact, nodes } of violations) {
      if (impact === 'serious' || impact === 'critical')
        faults.push(...nodes.map(({ html, failureSummary }) => `${name}: ${id}: ${html} ${failureSummary}`))
    }
  })
  expect(faults).toEqual([])
})
