import { expect } from '@playwright/test'
import { buildBrushSolid } from '#shared/document/solids.ts'
import { EditorDriver } from './editor-driver.ts'
import { test } from './fixture.ts'
import { getBoxes, getVertices, KEYMAP_INPUTS, openWithKeymap } from './keymap-inputs.ts'
import { buildBoxText } from './room.ts'

const buildWorldText = (...brushes) =>
  ['{', '"classname" "worldspawn"', '"mapversion" "510"', ...brushes, '}', ''].join('\r\n')

async function zoomOut(mapper, notches) {
  for (const name of ['Top', 'Front', 'Side']) {
    await mapper.view(name).hover()
    await mapper.page.mouse.wheel(0, notches * 100)
    await mapper.nextFrame()
  }
}

for (const [keymap, hands] of Object.entries(KEYMAP_INPUTS)) {
  test(`${keymap}: builds two sealed rooms that share a wall with a doorway`, async ({ launch, directory }) => {
    const mapper = await openWithKeymap(launch, directory, keymap, buildWorldText())
    const status = mapper.page.getByRole('status')
    await zoomOut(mapper, 4)
    const [top, front] = [await mapper.aim('Top'), await mapper.aim('Front')]

    if (keymap === 'Hammer') await mapper.press('Shift+B')
    await mapper.drag([top([-384, -256, 0]), top([128, 256, 0])], {
      meanwhile: () => mapper.expectSelected('512 × 512 × 64'),
    })
    const lift = keymap === 'Hammer' ? [] : hands.pushFace
    const above = (z) => [front([0, 0, z])[0], front([0, 0, z])[1] - 7]
    await mapper.drag([above(64), above(192)], { keys: lift })
    if (keymap === 'Hammer') await mapper.press('Enter', 'Shift+S')
    await mapper.expectSelected('1 selected · 512 × 512 × 192')
    await mapper.press(hands.hollow)
    await expect(status).toContainText('6 brushes')

    await mapper.drag([top([-256, 64, 0]), top([240, 64, 0])], { keys: [hands.clone] })
    await expect(status).toContainText('12 brushes')
    await mapper.press(hands.deselect)
    await mapper.click(top([120, 100, 0]))
    await mapper.expectSelected('1 selected · 16 ×')
    await mapper.press('Delete')

    await mapper.click(top([120, 100, 0]))
    await mapper.expectSelected('1 selected · 16 ×')
    await mapper.press(hands.clip, hands.nextSide, hands.nextSide)
    for (const y of [-32, 32]) {
      await mapper.drag([front([0, y, -64]), front([0, y, 256])])
      await mapper.press('Enter')
    }
    await mapper.press('Escape', hands.deselect)
    await mapper.click(top([120, 0, 0]))
    await mapper.expectSelected('1 selected · 16 × 64 × 160')
    await mapper.press(hands.clip, hands.nextSide)
    await mapper.drag([front([0, 128, 128]), front([0, -128, 128])])
    await mapper.press('Enter')

    const boxes = getBoxes((await mapper.save()).doc)
    expect(boxes).toHaveLength(13)
    const wall = boxes
      .filter(({ min, max }) => min[0] === 112 && max[0] === 128)
      .toSorted((a, b) => a.min[1] - b.min[1])
    expect(wall.map(({ min, max }) => [min[2], max[2]])).toEqual([
      [16, 176],
      [128, 176],
      [16, 176],
    ])
    expect([wall[1].min[1], wall[1].max[1]]).toEqual([-32, 32])

    await expect(mapper.page.getByTestId('leak')).toHaveText('No entity inside')
    await mapper.press('Escape', 'Shift+E')
    await mapper.click(top([-192, 64, 0]))
    await expect(mapper.page.getByTestId('leak')).toHaveText('Sealed')
    const { text } = await mapper.save()
    const again = await EditorDriver.open(launch, mapper.path)
    await expect(again.page.getByTestId('leak')).toHaveText('Sealed')
    await again.view('Top').hover()
    await again.press('Control+a', 'ArrowUp', 'ArrowDown')
    expect((await again.save()).text).toBe(text)
  })

  test(`${keymap}: generates an arch and a pipe with their vertices on the grid`, async ({ launch, directory }) => {
    const mapper = await openWithKeymap(launch, directory, keymap, buildWorldText())
    const status = mapper.page.getByRole('status')
    const [side, top] = [await mapper.aim('Side'), await mapper.aim('Top')]
    await mapper.press('Shift+B')
    await mapper.page.getByLabel('Shape', { exact: true }).selectOption('Arch')
    await mapper.drag([side([-128, 0, 0]), side([128, 0, 128])])
    await mapper.page.getByLabel('On grid').check()
    await mapper.type('Wall thickness', '32')
    await expect(status).toContainText('0 brushes')
    await mapper.press('Enter')
    await expect(status).toContainText('8 brushes')

    await mapper.page.getByLabel('Shape', { exact: true }).selectOption('Pipe')
    await mapper.page.getByLabel('On grid').check()
    await mapper.drag([top([-96, -192, 0]), top([96, 0, 0])])
    await mapper.page.getByRole('button', { name: 'Create' }).click()

    const brushes = (await mapper.save()).doc.brushes.values()
    expect(brushes).toHaveLength(8 + 12)
    expect(brushes.every((brush) => buildBrushSolid(brush).volume > 0)).toBe(true)
    expect(
      brushes
        .flatMap(getVertices)
        .flat()
        .filter((value) => value % 16 !== 0),
    ).toEqual([])
    expect(
      Math.max(
        ...brushes
          .slice(8)
          .flatMap(getVertices)
          .map(([, , z]) => z),
      ),
    ).toBe(128)
  })

  test(`${keymap}: stretches a corridor by a marquee of vertices`, async ({ launch, directory }) => {
    const corridor = [
      buildBoxText([-128, -64, -16], [64, 64, 0], 'starter/paving'),
      buildBoxText([-128, -64, 0], [64, -48, 96], 'starter/brick'),
      buildBoxText([-128, 48, 0], [64, 64, 96], 'starter/brick'),
    ]
    const mapper = await openWithKeymap(launch, directory, keymap, buildWorldText(...corridor))
    await zoomOut(mapper, 3)
    const top = await mapper.aim('Top')
    await mapper.press('Control+a', hands.vertex)
    await mapper.drag([top([32, 100, 0]), top([100, -100, 0])])
    await mapper.drag([top([64, 64, 0]), top([192, 64, 0])], {
      meanwhile: () => expect(mapper.page.getByTestId('readout')).toContainText('Move 128 0 0'),
    })
    const { doc, text } = await mapper.save()
    expect(getBoxes(doc).map(({ min, max }) => [min[0], max[0]])).toEqual(corridor.map(() => [-128, 192]))
    const lines = new Set(text.split('\r\n'))
    expect(corridor.flatMap((brush) => brush.split('\r\n')).filter((line) => !lines.has(line))).toHaveLength(3)
    await mapper.press('Control+z')
    expect((await mapper.save()).text).toBe(buildWorldText(...corridor))
  })

  test(`${keymap}: moves, extrudes and splits faces, and subtracts`, async ({ launch, directory }) => {
    const mapper = await openWithKeymap(launch, directory, keymap)
    const [eye, top] = [await mapper.aim('3D'), await mapper.aim('Top')]
    await mapper.click(eye([-16, 64, 16]))
    await mapper.drag([top([34, 96, 0]), top([98, 96, 0])], { keys: hands.pushFace })
    await mapper.drag([eye([-16, 96, 64]), eye([-16, 96, 96])], { keys: hands.splitFace })
    await mapper.drag([top([-34, 96, 0]), top([-2, 96, 0])], { keys: hands.splitFace })
    expect(getBoxes((await mapper.save()).doc).slice(2)).toEqual([
      { min: [-32, 64, 0], max: [96, 128, 64] },
      { min: [0, 64, 64], max: [96, 128, 96] },
      { min: [-32, 64, 64], max: [0, 128, 96] },
    ])

    await mapper.click(eye([-16, 64, 16]))
    await mapper.drag([top([16, 96, 0]), top([16, 272, 0])])
    await mapper.press(hands.subtract)
    await mapper.expectSelected('3 selected · 512 × 16 × 256')
  })
}
