import { readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, test, vi } from 'vitest'
import { buildPng } from '#shared/formats/testing/asset-files.ts'
import { createTextureContext } from './services/testing/asset-page.ts'
import { CONTENT_POLICY } from './services/content-policy.ts'
import { writeFiles } from './services/testing/game-files.ts'
import { createJournalEntry, createSplice, toBytes, toText } from './services/testing/host-client.ts'
import { createTemporaryDirectory } from './services/testing/temporary-directory.ts'
import { clickMenuItem, emitCancellable } from './testing/electron-mock.ts'
import { loadBuiltMain, startBuiltApp } from './testing/start-built-app.ts'

describe('the contract', () => {
  test('settings, dialogs and saving reach the disk', async () => {
    const { api, dialog, directory, path } = await startBuiltApp()
    const { file, files, settings, ...start } = await api.start()
    expect(start).toEqual({
      platform: 'linux',
      nativeDialogs: true,
      nativeMenu: false,
      dataDirectory: join(directory, 'home'),
    })
    await api.saveSettings({ ...settings, theme: 'light' })
    expect((await api.start()).settings.theme).toBe('light')
    expect(files).toEqual([file])
    await api.saveTabs([file.handle], file.handle)
    await api.rememberFile(file.handle)
    expect(await api.recentFiles()).toEqual([file])

    dialog.showOpenDialog.mockResolvedValueOnce({ filePaths: [] }).mockResolvedValueOnce({ filePaths: [path] })
    expect(await api.chooseFile('open', '')).toBeNull()
    expect(await api.chooseFile('open', '')).toEqual(file)
    dialog.showSaveDialog.mockResolvedValueOnce({ canceled: true, filePath: '' })
    expect(await api.chooseFile('save', 'copy.map')).toBeNull()
    dialog.showSaveDialog.mockImplementation(async (_, { defaultPath }) => ({ filePath: defaultPath }))
    const copy = await api.chooseFile('save', 'copy.map')

    const { map } = await api.openMap(file.handle)
    await api.saveMap(map, copy.handle, createSplice(4, 'ment'), false)
    expect(readFileSync(join(directory, 'copy.map'), 'utf8')).toBe('basement')
    await api.closeMap(map)
    await expect(api.clearJournal(map)).rejects.toThrow('no longer open')
  })

  test('a game folder is chosen in a dialog, and its textures and their changes reach the page', async () => {
    const { api, dialog, directory, events } = await startBuiltApp()
    writeFiles(directory, { 'bond/textures/a.png': buildPng(4, 2) })
    dialog.showOpenDialog.mockResolvedValueOnce({ filePaths: [] }).mockResolvedValueOnce({ filePaths: [directory] })
    expect(await api.chooseDirectory('Nightfire folder', null)).toBeNull()
    const nightfire = { gameFolder: await api.chooseDirectory('Nightfire folder', directory) }
    expect(dialog.showOpenDialog.mock.lastCall[1]).toMatchObject({
      defaultPath: directory,
      properties: ['openDirectory'],
    })

    const map = await api.createMap('untitled.map', new Uint8Array())
    await api.openTextures(map, createTextureContext('510'), { nightfire })
    expect(await api.readTextures(map, ['a'])).toMatchObject([{ kind: 'png', width: 4 }])
    writeFiles(directory, { 'bond/textures/a.png': buildPng(64, 2) })
    await expect.poll(() => events).toMatchObject([{ kind: 'textures-changed', names: ['a'] }])
  })

  test('without a recent map, file dialogs start in Documents, or else in the home directory', async () => {
    const { api, app, dialog, directory } = await startBuiltApp()
    dialog.showSaveDialog.mockImplementation(async (_, { defaultPath }) => ({ filePath: defaultPath }))
    expect(await api.chooseFile('save', 'new.map')).toMatchObject({ directory: join(directory, 'documents') })
    app.getPath.mockImplementation(() => {
      throw new Error("Failed to get 'documents' path")
    })
    expect(await api.chooseFile('save', 'new.map')).toMatchObject({ directory: homedir() })
  })

  test.skipIf(process.platform === 'win32')('on macOS, Wine is found outside the PATH that Finder sets', async () => {
    const userDirectory = createTemporaryDirectory()
    const wine = 'Applications/Wine Stable.app/Contents/Resources/wine/bin/test-wine'
    writeFiles(userDirectory, { [wine]: '', 'qbsp.exe': '' })
    vi.stubEnv('HOME', userDirectory)
    vi.stubEnv('PATH', '/usr/bin:/bin')
    const { api, home } = await startBuiltApp({ platform: 'darwin' })
    const compile = { wine: 'test-wine', quake: { toolFolder: userDirectory } }
    writeFiles(home, { 'settings.json': JSON.stringify({ version: 1, data: { compile } }) })
    expect((await api.inspectTools('quake')).tools.bsp).toMatchObject({ wine: join(userDirectory, wine) })
    expect(process.env.PATH).toMatch(/^\/usr\/bin:\/bin:\/opt\/homebrew\/bin:\/usr\/local\/bin:/)
  })

  test('a reload puts the journal on offer', async () => {
    const { api, window } = await startBuiltApp()
    await api.appendJournal(await api.createMap('Untitled', toBytes('base')), createJournalEntry('one', true))
    expect(await api.listRecoveries()).toEqual([])
    window.webContents.emit('did-navigate')
    const [{ id }] = await api.listRecoveries()
    const { map, records } = await api.restoreRecovery(id)
    expect(records.map(toText)).toEqual(['one'])
    await api.releaseMap(map)
    await api.discardRecovery(id)
    expect(await api.listRecoveries()).toEqual([])
  })

  test('a dropped file has a handle only if it came from the disk', async () => {
    const { api, bridge, path } = await startBuiltApp()
    expect(await bridge.droppedFile({ droppedFrom: path })).toEqual((await api.start()).file)
    expect(await bridge.droppedFile({})).toBeNull()
  })
})

describe('closing', () => {
  test('closes at once when everything is saved', async () => {
    const { api, window, app } = await startBuiltApp()
    await api.setUnsaved(true)
    await api.setUnsaved(false)
    window.close()
    await expect.poll(() => app.quit).toHaveBeenCalled()
  })

  test('leaves the decision to the page while work is unsaved', async () => {
    const { api, window, events } = await startBuiltApp()
    await api.setUnsaved(true)
    window.close()
    expect([window.destroyed, events]).toEqual([false, [{ kind: 'close-requested' }]])
    await api.closeWindow()
    expect(window.destroyed).toBe(true)
  })

  test('does not wait for a page that has crashed, and offers its work', async () => {
    const { api, window, dialog } = await startBuiltApp()
    await api.appendJournal(await api.createMap('Untitled', toBytes('base')), createJournalEntry('one', true))
    await api.setUnsaved(true)
    dialog.showMessageBox.mockResolvedValue({ response: 0 })
    window.webContents.emit('render-process-gone')
    expect(await api.listRecoveries()).toMatchObject([{ name: 'Untitled' }])
    expect(window.webContents.reload).toHaveBeenCalled()
    window.close()
    expect(window.destroyed).toBe(true)
  })

  test('asks the user instead of a page that hangs', async () => {
    const { api, window, dialog } = await startBuiltApp()
    await api.setUnsaved(true)
    dialog.showMessageBox.mockResolvedValue({ response: 1 })
    window.emit('unresponsive')
    window.close()
    await expect.poll(() => window.destroyed).toBe(true)
  })
})

describe('files from the system', () => {
  test.each(['the app is ready', 'the page starts'])('one that comes before %s is the start file', async (moment) => {
    const { app, directory, ready } = await loadBuiltMain()
    const open = () => emitCancellable(app, 'open-file', {}, join(directory, 'second.map'))
    if (moment === 'the app is ready') open()
    const { api } = await ready()
    if (moment === 'the page starts') open()
    expect((await api.start()).file.name).toBe('second.map')
  })

  test('a Linux desktop may name the file by its address', async () => {
    const { api, directory } = await startBuiltApp({
      isPackaged: true,
      argumentFor: (path) => `${pathToFileURL(path).href}%202`,
    })
    expect((await api.start()).file).toMatchObject({ name: 'first.map 2', directory })
  })

  test("a second instance's file waits for the page to listen", async () => {
    const { app, directory, ready } = await loadBuiltMain()
    const { api, bridge, window } = await ready()
    await api.start()
    app.emit('second-instance', {}, [], '/', { files: [join(directory, 'second.map')] })
    const listener = vi.fn()
    bridge.listen(listener)
    expect(listener.mock.calls).toMatchObject([[{ kind: 'open-file', file: { name: 'second.map' } }]])
    expect(window.focus).toHaveBeenCalled()
  })

  test('a second instance of the same home hands its file over and quits', async () => {
    const { app, home, path } = await loadBuiltMain({ firstInstance: false })
    expect(app.setPath).toHaveBeenCalledWith('userData', join(home, 'electron'))
    expect(app.setPath).toHaveBeenCalledBefore(app.requestSingleInstanceLock)
    expect(app.requestSingleInstanceLock).toHaveBeenCalledWith({ files: [path] })
    expect(app.quit).toHaveBeenCalled()
  })
})

describe('menus', () => {
  const undo = { command: 'undo', title: 'Undo', shortcut: '⌘Z', enabled: true }
  const menus = [{ title: 'Edit', items: [undo, null, { title: 'More', items: [{ ...undo, checked: true }] }] }]

  test('macOS gets the commands and the roles, but no accelerators', async () => {
    const { api, Menu, events } = await startBuiltApp({ platform: 'darwin' })
    expect((await api.start()).nativeMenu).toBe(true)
    await api.setMenu(menus)
    const [template] = Menu.setApplicationMenu.mock.lastCall
    expect(template[0]).toEqual({ role: 'appMenu' })
    expect(template[1].submenu.at(-1).role).toBe('editMenu')
    expect(template[1].submenu[2].submenu).toMatchObject([{ type: 'checkbox', checked: true }])
    expect(JSON.stringify(template)).not.toContain('accelerator')
    clickMenuItem(template[1].submenu[0])
    expect(events).toEqual([{ kind: 'command', command: 'undo' }])
  })

  test.each([true, false])('a click leaves a checkbox with checked=%s until the page changes it', async (checked) => {
    const { api, Menu, events } = await startBuiltApp({ platform: 'darwin' })
    await api.setMenu([{ title: 'Map', items: [{ command: 'compile.fast', title: 'Fast', enabled: true, checked }] }])
    const [item] = Menu.setApplicationMenu.mock.lastCall[0][1].submenu
    clickMenuItem(item)
    expect([item.checked, events]).toEqual([checked, [{ kind: 'command', command: 'compile.fast' }]])
  })

  test('only a text field gets a native context menu', async () => {
    const { window, popup } = await startBuiltApp()
    const editFlags = {
      canUndo: true,
      canRedo: false,
      canCut: false,
      canCopy: false,
      canPaste: true,
      canSelectAll: true,
    }
    for (const isEditable of [false, true])
      window.webContents.emit('context-menu', {}, { isEditable, editFlags, x: 3, y: 4 })
    expect(popup).toHaveBeenCalledExactlyOnceWith(expect.any(Array), { window, x: 3, y: 4 })
    const items = popup.mock.lastCall[0].filter(({ role }) => role)
    expect(Object.fromEntries(items.map(({ role, enabled }) => [role, enabled]))).toEqual({
      undo: true,
      redo: false,
      cut: false,
      copy: false,
      paste: true,
      selectAll: true,
    })
  })

  test('on macOS, Help comes after Window', async () => {
    const { api, Menu } = await startBuiltApp({ platform: 'darwin' })
    await api.setMenu([...menus, { title: 'Help', items: [undo] }])
    const [template] = Menu.setApplicationMenu.mock.lastCall
    expect(template.map(({ role, label }) => role ?? label)).toEqual(['appMenu', 'Edit', 'windowMenu', 'help'])
  })

  test('other systems get none', async () => {
    const { api, Menu } = await startBuiltApp()
    await api.setMenu(menus)
    expect(Menu.setApplicationMenu.mock.calls).toEqual([[null], [null]])
  })
})

describe('security', () => {
  test('the page is isolated, stays where it is and opens no windows', async () => {
    const { window } = await startBuiltApp()
    expect(window.options.webPreferences).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
    })
    expect(emitCancellable(window.webContents, 'will-navigate', { url: 'file:///dropped.map' })).toBe(true)
    expect(emitCancellable(window.webContents, 'will-navigate', { url: window.url })).toBe(false)
    expect(window.webContents.setWindowOpenHandler.mock.lastCall[0]()).toEqual({ action: 'deny' })
  })

  test('only the editor may call, and it cannot browse the disk', async () => {
    const { api, bridge, window, directory, path } = await startBuiltApp()
    await expect(api.listDirectory(directory)).rejects.toThrow('dialogs')
    await expect(api.pickPath(directory, path)).rejects.toThrow('dialogs')
    window.url = 'about:blank'
    await expect(api.start()).rejects.toThrow('Only the editor')
    await expect(bridge.droppedFile({ droppedFrom: path })).rejects.toThrow('Only the editor')
  })

  test('the scheme serves the page under the content policy, and nothing outside it', async () => {
    const { protocol, ready } = await loadBuiltMain()
    const [[registered]] = protocol.registerSchemesAsPrivileged.mock.lastCall
    expect(registered.privileges).toMatchObject({ standard: true, secure: true, supportFetchAPI: true })
    const { window } = await ready()
    const [scheme, handle] = protocol.handle.mock.lastCall
    expect([scheme, window.url.split(':')[0]]).toEqual([registered.scheme, registered.scheme])

    const page = await handle({ url: window.url })
    expect(page.headers.get('Content-Security-Policy')).toBe(CONTENT_POLICY)
    expect(page.headers.get('Content-Type')).toBe('text/html')
    expect(await page.text()).toContain('<script')
    expect((await handle({ url: new URL('/..%2Felectron%2Fmain.js', window.url).href })).status).toBe(404)
  })

  test.each([
    ['pointerLock', true],
    ['clipboard-read', true],
    ['clipboard-sanitized-write', true],
    ['media', false],
  ])('permission for %s is %s', async (permission, granted) => {
    const { defaultSession } = (await startBuiltApp()).session
    const answer = vi.fn()
    defaultSession.setPermissionRequestHandler.mock.lastCall[0](null, permission, answer)
    expect(answer).toHaveBeenCalledWith(granted)
    expect(defaultSession.setPermissionCheckHandler.mock.lastCall[0](null, permission)).toBe(granted)
  })
})
