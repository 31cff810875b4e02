import { loadTextureSets } from '../../assets/texture-sets.ts'
import { reportRejection } from '../../platform/notices.ts'
import type { Feature } from '../feature.ts'
import { LIBRARY_COMMANDS } from './commands.ts'
import { addImageDropListener } from './image-drop.ts'
import { TextureBrowser } from './texture-browser.tsx'
import { TextureProgress } from './texture-progress.tsx'
import { trackTextureUsage } from './usage.ts'
import './textures.css'

export const TEXTURES_FEATURE = {
  commands: LIBRARY_COMMANDS,
  start() {
    addImageDropListener()
    reportRejection(loadTextureSets())
  },
  activate: trackTextureUsage,
  panels: { textures: { title: 'Textures', Panel: TextureBrowser } },
  StatusItem: TextureProgress,
} satisfies Feature
