import { getTargetFormat } from '#shared/formats/map/map-format.ts'
import { TEXTURE_PORT_GAME } from '#shared/games/profiles.ts'
import { defineCommands, hasSelection } from '../../commands/command.ts'
import { hasMap } from '../../editor/sessions.ts'
import { showDialog } from '../../platform/dialogs.ts'
import { ConvertDialog } from './convert-dialog.tsx'
import { ExportDialog } from './export-dialog.tsx'
import { TexturesDialog } from './textures-dialog.tsx'

export const EXPORT_COMMANDS = defineCommands({
  'exchange.convert': {
    title: 'Save As Another Format…',
    enabled: hasMap,
    run: () => showDialog(ConvertDialog),
  },
  'exchange.toValve': {
    title: 'Convert to Valve 220…',
    enabled: (session) => hasMap(session) && !session.getState().doc.dialect.storesAxes,
    run: (session) => showDialog(ConvertDialog, { initialFormat: getTargetFormat('220', session.getState().doc.game) }),
  },
  'exchange.textures': {
    title: 'Write Textures for Nightfire…',
    enabled: (session) => hasMap(session) && session.getState().doc.game !== TEXTURE_PORT_GAME,
    run: () => showDialog(TexturesDialog),
  },
  'exchange.exportMap': {
    title: 'Export the Map…',
    enabled: hasMap,
    run: () => showDialog(ExportDialog, { subject: 'map' }),
  },
  'exchange.exportSelection': {
    title: 'Export the Selection…',
    enabled: hasSelection,
    run: () => showDialog(ExportDialog, { subject: 'selection' }),
  },
})
