// Writes the starter textures and the sample map into assets/.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { buildMonasteryBytes } from './monastery/monastery.ts'
import { bakeTexture } from './textures/bake.ts'
import { STARTER_TEXTURES } from './textures/starter.ts'

function writeAsset(name: string, bytes: Uint8Array): void {
  const path = join(import.meta.dirname, '../../assets', name)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, bytes)
}

for (const [name, texture] of Object.entries(STARTER_TEXTURES))
  writeAsset(`textures/starter/${name}.png`, bakeTexture(texture))
writeAsset('samples/dm_monastery.map', buildMonasteryBytes())
