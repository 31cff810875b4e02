import type { Feature } from '../feature.ts'
import { subscribeToEntityTool } from './actions.ts'
import { ClassBrowser } from './class-browser.tsx'
import { ENTITY_COMMANDS } from './commands.ts'
import { EntityOptions, LinkOptions } from './entity-options.tsx'
import { EntityPanel } from './entity-panel.tsx'
import './entities.css'

export const ENTITIES_FEATURE = {
  commands: ENTITY_COMMANDS,
  activate: subscribeToEntityTool,
  panels: { entity: { title: 'Entity', Panel: EntityPanel }, classes: { title: 'Classes', Panel: ClassBrowser } },
  toolOptions: { entity: EntityOptions, connect: LinkOptions, path: LinkOptions },
} satisfies Feature
