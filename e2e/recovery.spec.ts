import { chmod, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { expect } from '@playwright/test'
import { writeLaunchPage } from '../cli/launch/launch-page.ts'
import { EditorDriver, getColourDistance } from './editor-driver.ts'
import { EXPECTED_ERROR_MESSAGE, test } from './fixture.ts'
import { buildBoxText, ROOM, writeMapFile } from './room.ts'

const LARGER_ROOM = ROOM.replace('{ // Brush 2', `${buildBoxText([0, 0, 0], [8, 8, 8], 'theirs')}\r\n{ // Brush 2`)
/** The room's light, after so many nudges. */
const formatLightOrigin = (nudges) => `"origin" "${160 + 16 * nudges} 160 192"`

const getBanner = (page, name) => page.getByRole('region', { name, exact: true })
const clickButton = (place, name) => place.getByRole('button', { name, exact: true }).first().click()
const readMapText = (mapper) => readFile(mapper.path, 'utf8')

async function openRoom(launch, directory, text = ROOM) {
  const editor = await launch(await writeMapFile(directory, text))
  await expect(editor.page.getByRole('status')).toContainText('brush')
  return { ...editor, mapper: new EditorDriver(editor.page, join(directory, 'room.map')) }
}

async function nudgeAll(mapper) {
  await mapper.view('Top').hover()
  await mapper.press('Control+a', 'ArrowRight')
  await expect(mapper.page).toHaveTitle(/●/)
}

async function waitForAutosave(home) {
  const files = () => readdir(join(home, 'recovery'), { recursive: true }).catch(() => [])
  await expect.poll(files).toContainEqual(expect.stringMatching(/records$/))
}

test('work survives a kill, being put off, being discarded and the loss of its file', async ({
  launch,
  directory,
  home,
}) => {
  const first = await openRoom(launch, directory)
  await nudgeAll(first.mapper)
  await first.mapper.save()
  await expect
    .poll(() => readdir(join(home, 'recovery'), { recursive: true }).catch(() => []))
    .not.toContainEqual(expect.stringMatching(/records$/))
  await nudgeAll(first.mapper)
  await waitForAutosave(home)
  await first.kill()
  expect(await readMapText(first.mapper)).toContain(formatLightOrigin(1))
  await rm(first.mapper.path)

  const { page } = await launch()
  const mapper = new EditorDriver(page, first.mapper.path)
  const offer = getBanner(page, 'Unsaved work')
  await expect(offer).toContainText(/room\.map was kept from .*\d:\d\d/)
  for (const answer of ['Later', 'Discard']) {
    await clickButton(offer, answer)
    await expect(offer).toBeHidden()
    await mapper.menu('File', 'Recover Unsaved Work')
  }
  await clickButton(offer, 'Restore')
  await expect(page).toHaveTitle(/● room/)
  expect((await mapper.save()).text).toContain(formatLightOrigin(2))
})

test('Recover Unsaved Work offers the newest discarded work before that of the active map', async ({
  launch,
  directory,
}) => {
  const paths = [await writeMapFile(directory, ROOM, 'newer.map'), await writeMapFile(directory, ROOM, 'older.map')]
  const { page, answerFileDialog } = await launch(...paths)
  for (const path of paths.toReversed()) {
    await expect(page).toHaveTitle(`${basename(path)} – Brushfire`)
    const mapper = new EditorDriver(page, path)
    await nudgeAll(mapper)
    await mapper.menu('File', 'Close Map')
    await clickButton(page, "Don't Save")
  }
  await answerFileDialog(() => page.keyboard.press('Control+o'), paths[1])
  await expect(page).toHaveTitle('older.map – Brushfire')
  await new EditorDriver(page, paths[1]).menu('File', 'Recover Unsaved Work')
  await expect(getBanner(page, 'Unsaved work')).toContainText(/newer\.map was kept.*work on 1 more/)
})

test("an untitled map's work is offered when its page starts again", async ({ launch, directory, home }) => {
  const { page, answerFileDialog } = await launch()
  const mapper = new EditorDriver(page, join(directory, 'kept.map'))
  await page.getByRole('region', { name: 'Welcome' }).getByRole('button', { name: 'New Map' }).click()
  await mapper.view('Top').hover()
  await page.evaluate((text) => navigator.clipboard.writeText(text), ROOM)
  await mapper.press('Control+v')
  await waitForAutosave(home)
  page.on('dialog', (dialog) => dialog.accept())
  await page.reload()
  await clickButton(page, 'Restore')
  await expect(page.getByRole('status')).toContainText('3 brushes')
  await answerFileDialog(() => mapper.press('Control+s'), mapper.path)
  await expect(page).toHaveTitle('kept.map – Brushfire')
  expect(await readMapText(mapper)).toContain(formatLightOrigin(0))
})

test('a page that loses its host says so, and gives its work as a download', async ({ launch, directory }) => {
  const { page, mapper, killHost } = await openRoom(launch, directory)
  test.skip(!killHost, 'In Electron the page ends with its host.')
  await nudgeAll(mapper)
  await killHost!()
  await expect(getBanner(page, 'Connection lost')).toContainText('Your work is still here')
  await nudgeAll(mapper)
  const [download] = await Promise.all([page.waitForEvent('download'), clickButton(page, 'Download a Copy')])
  expect(await readFile(await download.path(), 'utf8')).toContain(formatLightOrigin(2))
  expect(await readMapText(mapper)).toBe(ROOM)
})

test('a failing autosave stays in sight until it works again', async ({ launch, directory, home }) => {
  const { page, mapper } = await openRoom(launch, directory)
  await writeFile(join(home, 'recovery'), 'not a folder')
  await nudgeAll(mapper)
  await expect(getBanner(page, 'Autosave failure').getByRole('alert')).toContainText('Autosave is failing')
  await rm(join(home, 'recovery'))
  await expect(getBanner(page, 'Autosave failure')).toBeHidden()
  await waitForAutosave(home)
})

test('faulty text, a read-only file and a vanished folder stop a save, and Save As is offered', async ({
  launch,
  directory,
}) => {
  const maps = join(directory, 'maps')
  await mkdir(maps)
  const { page, mapper, answerFileDialog } = await openRoom(launch, maps)
  const dialog = page.getByRole('dialog')
  await nudgeAll(mapper)
  // The writer now misspells one coordinate.
  const sound = await page.evaluateHandle(() => {
    const plain = String
    window.String = new Proxy(plain, { apply: (_, __, [value]) => plain(value === -240 ? -241 : value) })
    return plain
  })
  await mapper.press('Control+s')
  await expect(dialog).toContainText('Brush 0 of entity 0 (worldspawn) would not open again')
  await sound.evaluate((plain) => void (window.String = plain))
  await clickButton(dialog, 'Close')

  await chmod(mapper.path, 0o444)
  await mapper.press('Control+s')
  await expect(dialog).toContainText('the file is read-only')
  expect(await readMapText(mapper)).toBe(ROOM)
  await clickButton(dialog, 'Close')

  await rm(maps, { recursive: true })
  await expect(getBanner(page, 'Changed on disk')).toContainText('deleted or moved')
  await clickButton(page, 'Save Again')
  await expect(dialog).toContainText('there is no such file or folder')
  await expect(page).toHaveTitle(/●/)
  await answerFileDialog(() => clickButton(dialog, 'Save As…'), join(directory, 'other.map'))
  await expect(page).toHaveTitle('other.map – Brushfire')
  await expect(getBanner(page, 'Changed on disk')).toBeHidden()
  expect(await readFile(join(directory, 'other.map'), 'utf8')).toContain(formatLightOrigin(1))
})

test('an edit made during a save stays unsaved', async ({ launch, directory }) => {
  const { page, mapper } = await openRoom(launch, directory)
  await nudgeAll(mapper)
  await page.evaluate(() => {
    for (const keys of [{ key: 's', ctrlKey: true }, { key: 'ArrowRight' }]) {
      document.activeElement!.dispatchEvent(new KeyboardEvent('keydown', { ...keys, bubbles: true, cancelable: true }))
    }
  })
  await expect(page.getByText('Saved room.map')).toBeVisible()
  expect(await readMapText(mapper)).toContain(formatLightOrigin(1))
  expect(await page.title()).toContain('●')
  expect((await mapper.save()).text).toContain(formatLightOrigin(2))
})

test("another program's change is reloaded, or asked about if work is unsaved", async ({ launch, directory }) => {
  const { page, mapper } = await openRoom(launch, directory)
  const { x, y } = (await mapper.view('Top').boundingBox())!
  await page.mouse.move(x + 50, y + 50)
  await page.mouse.wheel(0, -300)
  const place = await mapper.cursorAt(x + 90, y + 90)
  await writeFile(mapper.path, LARGER_ROOM)
  await expect(page.getByRole('status')).toContainText('4 brushes')
  expect(await mapper.cursorAt(x + 90, y + 90)).toEqual(place)

  await nudgeAll(mapper)
  await writeFile(mapper.path, ROOM)
  await clickButton(getBanner(page, 'Changed on disk'), 'Reload')
  await expect(page.getByRole('status')).toContainText('3 brushes')
  await clickButton(getBanner(page, 'Unsaved work'), 'Restore')
  await expect(page.getByRole('status')).toContainText('4 brushes')

  await clickButton(getBanner(page, 'Changed on disk'), 'Keep Mine')
  await mapper.press('Control+s')
  await expect(page.getByRole('dialog')).toContainText('changed by another program')
  expect(await readMapText(mapper)).toBe(ROOM)
  await clickButton(page.getByRole('dialog'), 'Overwrite')
  await expect.poll(() => readMapText(mapper)).toContain(formatLightOrigin(1))
})

test('an earlier save can be opened or restored, also when the file no longer opens', async ({ launch, directory }) => {
  const { page, mapper } = await openRoom(launch, directory)
  const saves = page.getByRole('list', { name: 'Earlier saves' }).getByRole('listitem')
  await nudgeAll(mapper)
  await mapper.save()
  await writeFile(mapper.path, '<<<<<<< HEAD')
  await expect(page.getByRole('dialog')).toContainText('room.map:1: This line is an unresolved merge conflict')
  await clickButton(page.getByRole('dialog'), 'Earlier Saves…')
  await expect(saves).toHaveCount(2)
  await clickButton(saves.last(), 'Restore')
  await clickButton(page.getByRole('dialog'), "Don't Save")
  await expect(getBanner(page, 'Changed on disk')).toBeHidden()
  await expect(page).toHaveTitle(/● room\.map/)
  expect(await readMapText(mapper)).toBe('<<<<<<< HEAD')
  expect((await mapper.save()).text).toBe(ROOM)

  await mapper.menu('File', 'Earlier Saves…')
  await expect(saves).toHaveCount(3)
  await clickButton(saves.nth(1), 'Open a Copy')
  await expect(page).toHaveTitle('room (earlier).map – Brushfire')
})

/** Makes a built-in function throw, as a faulty panel or tool would. Resolves to the function that mends it. */
async function injectFault(page, owner, name) {
  const mend = await page.evaluateHandle(
    ([path, key, message]) => {
      const target = path.split('.').reduce((object, part) => object[part], window)
      const sound = target[key]
      target[key] = () => {
        throw new Error(message)
      }
      return () => void (target[key] = sound)
    },
    [owner, name, EXPECTED_ERROR_MESSAGE],
  )
  return () => mend.evaluate((run) => run())
}

test('errors in a panel, a dialog and a tool are shown, and the map is still autosaved and saved', async ({
  launch,
  directory,
  home,
}) => {
  const { page, mapper } = await openRoom(launch, directory)
  const top = await mapper.aim('Top')
  const dismissError = async () => {
    await expect(getBanner(page, 'Error')).toContainText(EXPECTED_ERROR_MESSAGE)
    await clickButton(getBanner(page, 'Error'), 'Dismiss')
  }
  const mendNumbers = await injectFault(page, 'Number.prototype', 'toFixed')
  await nudgeAll(mapper)
  await expect(page.getByText('An error has stopped the status bar.')).toBeVisible()
  await waitForAutosave(home)
  expect((await mapper.save()).text).toContain(formatLightOrigin(1))
  await mendNumbers()
  await dismissError()
  while (await page.getByRole('button', { name: 'Try Again' }).count()) await clickButton(page, 'Try Again')
  await expect(page.getByRole('status')).toContainText('3 brushes')

  const mendDates = await injectFault(page, 'Date.prototype', 'toLocaleString')
  await mapper.menu('File', 'Earlier Saves…')
  await dismissError()
  await expect(page.getByRole('dialog')).toBeHidden()
  await mendDates()

  const [clientX, clientY] = top([230, 0, 0])
  const failInMidDrag = () =>
    page.evaluate(
      ([place, message]) => {
        const { round } = Math
        Math.round = () => {
          throw new Error(message)
        }
        dispatchEvent(new MouseEvent('mousemove', { ...place, buttons: 1 }))
        Math.round = round
      },
      [{ clientX, clientY }, EXPECTED_ERROR_MESSAGE] as const,
    )
  await mapper.drag([top([100, 0, 0]), top([200, 0, 0])], { meanwhile: failInMidDrag })
  await dismissError()
  await nudgeAll(mapper)
  expect((await mapper.save()).text).toContain(formatLightOrigin(2))
})

test('a lost WebGL context comes back, with what was edited meanwhile', async ({ launch, directory }) => {
  const { page, mapper } = await openRoom(launch, directory)
  const crate = (await mapper.aim('3D'))([-24, 64, 32])
  const wall = (await mapper.aim('3D'))([-150, 256, 150])
  const looksLike = async (point, colour) => getColourDistance(await mapper.meanColour(point), colour) < 3
  // The bricks are red once their image has arrived.
  await expect.poll(() => mapper.meanColour(wall).then(([red, , blue]) => red - blue)).toBeGreaterThan(20)
  const [wallColour, crateColour] = [await mapper.meanColour(wall), await mapper.meanColour(crate)]
  const control = await page.evaluateHandle(() =>
    document
      .querySelector<HTMLCanvasElement>('.scene canvas')!
      .getContext('webgl2')!
      .getExtension('WEBGL_lose_context'),
  )
  await control.evaluate((extension) => extension!.loseContext())
  await expect.poll(() => looksLike(wall, wallColour)).toBe(false)
  await mapper.click(crate)
  await mapper.press('Delete')
  await expect(page.getByRole('status')).toContainText('2 brushes')
  await control.evaluate((extension) => extension!.restoreContext())
  await expect.poll(() => looksLike(wall, wallColour)).toBe(true)
  expect(await looksLike(crate, crateColour)).toBe(false)
})

test("a stranger's text stays text, and the page runs no script but its own", async ({ launch, directory }) => {
  const markup = '<img/src/onerror=window.wasRun=1>'
  const text = ROOM.replace('"mapversion"', `"${markup}" "${markup}"\r\n$&`).replaceAll('starter/crate', markup)
  const { page, mapper, answerFileDialog } = await openRoom(launch, directory, text)
  const shown = () =>
    page.locator('input').evaluateAll((inputs: HTMLInputElement[]) => inputs.map(({ value }) => value))
  await expect.poll(shown).toContain(markup)
  await mapper.click((await mapper.aim('3D'))([0, 64, 32]), { keys: ['Shift'] })
  await expect.poll(shown).toContain(markup)
  await answerFileDialog(() => mapper.press('Control+o'), await writeMapFile(directory, markup, 'other.map'))
  await expect(page.getByRole('dialog')).toContainText(markup)
  await expect(page.locator('[onerror]')).toHaveCount(0)

  const wasRun = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.wasRun = 1' }))
    return 'wasRun' in window
  })
  expect(wasRun).toBe(false)
})

test("the launch page, which hides the token from the browser's command line, opens the editor", async ({
  launch,
  home,
}) => {
  const { page, killHost } = await launch()
  test.skip(!killHost, 'Electron has no token.')
  await page.goto(await writeLaunchPage(home, page.url()))
  await expect(page.getByRole('region', { name: 'Welcome' })).toBeVisible()
})
