import { expect } from '@playwright/test'
import { formatEntityBlock, serializeToText } from '#shared/testing/map-text.ts'
import { formatOpenRoom } from '#shared/testing/room-maps.ts'
import { test } from './fixture.ts'
import { openWithKeymap } from './keymap-inputs.ts'

test('a value that spans lines keeps its line breaks when it is edited', async ({ launch, directory }) => {
  const text = formatEntityBlock('worldspawn', '"mapversion" "510"\n"message" "first\nsecond"\n', formatOpenRoom())
  const mapper = await openWithKeymap(launch, directory, 'Hammer', text)
  const field = mapper.page.getByRole('textbox', { name: 'Title' })
  await expect(field).toHaveValue('first↵second')
  await field.press('End')
  await field.pressSequentially(' line')
  await field.press('Enter')
  expect(serializeToText((await mapper.save()).doc)).toBe(text.replace('second', 'second line'))
})
