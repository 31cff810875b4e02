import { expect } from '@playwright/test'
import { getClassname } from '#shared/document/entity.ts'
import { getEntityKeys } from '#shared/testing/entities.ts'
import { formatGameMap } from '#shared/testing/game-maps.ts'
import { getColourDistance } from './editor-driver.ts'
import { test } from './fixture.ts'
import { openWithKeymap } from './keymap-inputs.ts'
import { buildBoxText, ROOM } from './room.ts'

const SPOT = [-96, 0, 128]
const SPOT_MAP = `${ROOM}{
"classname" "light_spot"
"origin" "${SPOT.join(' ')}"
"angles" "270 0 0"
"_light" "255 0 255 200"
"_cone" "20"
"_cone2" "30"
"_maxdist" "100"
}
`

async function saveAndReadKeys(mapper, className) {
  const { doc } = await mapper.save()
  return getEntityKeys(doc, doc.entities.values().find((entity) => getClassname(entity) === className)!.id)
}

const hasConeAt = async (mapper, pixel) =>
  (await mapper.pixels(pixel, 3)).some((colour) => getColourDistance(colour, [255, 0, 255]) < 90)

test('a spotlight is aimed by dragging its handle to a surface, and its cone follows', async ({
  launch,
  directory,
}) => {
  const mapper = await openWithKeymap(launch, directory, 'Hammer', SPOT_MAP)
  const [eye, side] = [await mapper.aim('3D'), await mapper.aim('Side')]
  await mapper.click(eye(SPOT))
  // The rim of the outer cone is 30° from the axis, 100 units from the light.
  const [oldRim, newRim] = [side([-146, 0, 41.4]), side([0.6, 0, 102.1])]
  await expect.poll(() => hasConeAt(mapper, oldRim)).toBe(true)
  await mapper.drag([eye([-96, 0, 2]), eye([32, -1, 0])], {
    async meanwhile() {
      await expect(mapper.page.getByTestId('readout')).toHaveText(/^Yaw (?:359|0|1)°, pitch -4[456]°$/)
      await expect.poll(() => hasConeAt(mapper, newRim)).toBe(true)
      expect(await hasConeAt(mapper, oldRim)).toBe(false)
    },
  })
  expect(await saveAndReadKeys(mapper, 'light_spot')).toMatchObject({
    origin: '-96 0 128',
    angles: expect.stringMatching(/^-4[456] (?:359|0|1) 0$/),
  })
  await mapper.press('Control+z')
  expect((await mapper.save()).text).toBe(SPOT_MAP)
})

test('a spotlight is aimed by looking through it, relit meanwhile, in one undo step', async ({ launch, directory }) => {
  const map = SPOT_MAP.replace('"_maxdist" "100"\n', '')
  const mapper = await openWithKeymap(launch, directory, 'TrenchBroom', map)
  const eye = await mapper.aim('3D')
  const [x, y] = eye([0, 0, 128])
  const readout = mapper.page.getByTestId('readout')
  async function lookAround() {
    await mapper.press('Alt+a')
    await expect(readout).toHaveText('Yaw 0°, pitch -90°')
    await mapper.drag(
      [
        [x, y + 60],
        [x - 80, y - 60],
      ],
      { button: 'right' },
    )
    await expect(readout).toHaveText('Yaw 20°, pitch -60°')
  }
  await mapper.click(eye(SPOT))
  await lookAround()
  await mapper.press('Escape')
  await expect(readout).toBeHidden()
  expect((await mapper.save()).text).toBe(map)

  await mapper.press('Shift+F5')
  await lookAround()
  // The floor above the view's centre lies outside the old cone, and inside the new one.
  await expect.poll(() => mapper.meanColour([x, y - 50]).then(([, green, blue]) => blue - green)).toBeGreaterThan(40)
  await mapper.press('Enter')
  expect(await saveAndReadKeys(mapper, 'light_spot')).toMatchObject({ origin: '-96 0 128', angles: '-60 20 0' })
  // The camera is back, so the other light is where it was in the view.
  await mapper.click(eye([160, 160, 192]))
  await expect(mapper.page.getByRole('heading', { name: 'light', exact: true })).toBeVisible()
  await mapper.press('Control+z')
  expect((await mapper.save()).text).toBe(map)
})

test("Quake's sun is aimed by dragging its handle", async ({ launch, directory }) => {
  const entities = [
    {
      classname: 'func_group',
      boxes: [
        [
          [-256, 256, 0],
          [256, 272, 512],
        ],
      ],
    },
    { classname: 'info_player_start', origin: '0 -224 100', angle: '90' },
  ]
  const map = formatGameMap('quake', entities, { _sunlight: '200', _sun_mangle: '90 0 0' })
  const mapper = await openWithKeymap(launch, directory, 'TrenchBroom', map)
  const eye = await mapper.aim('3D')
  await mapper.menu('Entity', 'Aim the Sun')
  // The arrow starts at 0 110.6 253.5, and ends on the wall ahead.
  await mapper.drag([eye([0, 254, 253.5]), eye([-251.5, 110.6, 0])])
  expect((await saveAndReadKeys(mapper, 'worldspawn'))._sun_mangle).toMatch(/^(?:179|18[01]) -45 0$/)
  await mapper.press('Escape', 'Control+z')
  expect((await mapper.save()).text).toBe(map)
})

test('a mirrored door swings the mirrored way, and an axis that no flag holds is named', async ({
  launch,
  directory,
}) => {
  const brush = buildBoxText([-192, 96, 0], [-128, 112, 112], 'starter/pine')
  const door = `{\n"classname" "func_door_rotating"\n"targetname" "hatch"\n"spawnflags" "128"\n${brush}\n}\n`
  const mapper = await openWithKeymap(launch, directory, 'Hammer', ROOM + door)
  await mapper.click((await mapper.aim('3D'))([-160, 96, 56]))
  await mapper.press('Control+l')
  expect((await saveAndReadKeys(mapper, 'func_door_rotating')).spawnflags).toBe('130')
  await mapper.press('Control+m')
  await mapper.type('Rotate Z', '30')
  await expect(
    mapper.page.getByText(/Check func_door_rotating "hatch" at -160 104 56: it can rotate only/),
  ).toBeVisible()
})
