import { expect, test, vi } from 'vitest'
import { KEYMAP_IDS, settingsSchema } from '#shared/protocol/settings.ts'
import { buildMenuModel } from '../commands/menu-model.ts'
import { MENUS } from '../commands/menus.ts'
import { MOUSE_ACTIONS } from '../commands/mouse-map.ts'
import { PRESETS } from '../commands/presets.ts'
import { COMMANDS, listCommandIds } from '../commands/registry.ts'
import { useApp } from '../platform/app-state.ts'
import './features.ts'

vi.mock('../platform/host.ts', () => ({}))

const presets = KEYMAP_IDS.map((id) => PRESETS[id])
const formatRow = (cells) => `| ${cells.join(' | ')} |`

/** Each of `rows` is a title, and the function that gives its cell for a preset. */
function formatSection(title, rows) {
  const head = [formatRow(['To', ...presets.map((preset) => preset.title)]), '|---|---|---|']
  return [`## ${title}`, '', ...head, ...rows.map(([name, cell]) => formatRow([name, ...presets.map(cell)])), ''].join(
    '\n',
  )
}

const listCommands = ({ items }, path = '') =>
  items
    .filter(Boolean)
    .flatMap((item) => (item.items ? listCommands(item, `${item.title} › `) : [[item.command, path]]))

function formatKeySections() {
  const unlisted = new Set(listCommandIds().filter((id) => presets.some(({ keys }) => keys[id])))
  const menus = MENUS.map(buildMenuModel).map((menu) => [menu.title, listCommands(menu)])
  return [...menus, ['Other', listCommandIds().map((id) => [id, ''])]].flatMap(([title, commands]) => {
    const rows = commands
      .filter(([id]) => unlisted.delete(id))
      .map(([id, path]) => [
        path + COMMANDS[id].title.replace('…', '') + (COMMANDS[id].needs === 'faces' ? ', with faces selected' : ''),
        ({ keys }) => keys[id]?.map((key) => `\`${key}\``).join(', ') ?? '',
      ])
    return rows.length ? [formatSection(title, rows)] : []
  })
}

const formatMouseSection = () =>
  formatSection(
    'Dragging with the select tool',
    Object.entries(MOUSE_ACTIONS).map(([action, [title]]) => [
      title,
      ({ mouse }) => ({ none: 'Drag', off: '' })[mouse[action]] ?? `\`${mouse[action]}\`+drag`,
    ]),
  )

const INTRODUCTION = `<!-- Written by "npm run shortcuts". -->

# Shortcuts

The keys of both keymaps, by menu. On macOS, read Command for Ctrl, except in Ctrl+H and Ctrl+M. **Keys and Mouse** in the editor changes them. [The editor](editor.md#views) has the camera's controls.
`

test('docs/shortcuts.md is current; "npm run shortcuts" writes it again', async () => {
  useApp.setState({ settings: settingsSchema.parse({}), recent: [] })
  const page = [INTRODUCTION, formatMouseSection(), ...formatKeySections()].join('\n')
  await expect(page).toMatchFileSnapshot('../../docs/shortcuts.md')
})
