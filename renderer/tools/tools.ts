import type { ToolId } from '../editor/tool-state.ts'
import { AIM_TOOL } from './aim-tool.ts'
import { withSeamClick } from './click-seam.ts'
import { CLIP_TOOL } from './clip-tool.ts'
import { FACE_TOOL } from './face-tool.ts'
import { HULL_TOOL } from './hull-tool.ts'
import { CONNECT_TOOL, PATH_TOOL } from './link-tools.ts'
import { LOOK_TOOL } from './look-tool.ts'
import { PLACE_TOOL } from './place-tool.ts'
import { PLAYER_TOOL } from './player-tool.ts'
import { PUSH_TOOL } from './push-tool.ts'
import { RULER_TOOL } from './ruler-tool.ts'
import { SELECT_TOOL } from './select-tool.ts'
import { SHAPE_TOOL } from './shape-tool.ts'
import type { Tool } from './tool.ts'
import { VERTEX_TOOL } from './vertex-tool.ts'

export const TOOLS: Readonly<Record<ToolId, Tool>> = {
  select: withSeamClick(SELECT_TOOL),
  shape: SHAPE_TOOL,
  hull: HULL_TOOL,
  push: PUSH_TOOL,
  clip: CLIP_TOOL,
  vertex: VERTEX_TOOL,
  face: withSeamClick(FACE_TOOL),
  entity: PLACE_TOOL,
  connect: CONNECT_TOOL,
  path: PATH_TOOL,
  aim: AIM_TOOL,
  look: LOOK_TOOL,
  ruler: RULER_TOOL,
  player: PLAYER_TOOL,
}
