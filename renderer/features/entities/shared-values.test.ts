import { setImmediate } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { waitFor } from '#shared/base/run-task.ts'
import { selectObjects } from '#shared/document/selection.ts'
import { setOrientation } from '#shared/edit/entities/values.ts'
import { getOrientation } from '#shared/queries/orientation.ts'
import { formatEntityBlock } from '#shared/testing/map-text.ts'
import { createTestSession } from '#shared/testing/sessions.ts'
import { changeCommonNumber } from './shared-values.ts'

const getYaw = (doc, entity) => getOrientation(doc, entity).yaw

const changeYaw = (change) =>
  changeCommonNumber(
    getYaw,
    change,
    (yaw) =>
      ({ doc, selection }) =>
        setOrientation(doc, selection, { yaw }),
  )

/** Returns a session with one selected entity for each of `yaws`, and a function that reads their yaws. */
function selectEntities(...yaws) {
  const blocks = yaws.map((yaw) => formatEntityBlock('info_player_start', `"origin" "0 0 0"\n"angles" "0 ${yaw} 0"\n`))
  const session = createTestSession(formatEntityBlock('worldspawn', '"mapversion" "510"\n') + blocks.join(''))
  const getEntities = () => session.getState().doc.entities.values().slice(1)
  session.select(selectObjects(getEntities().map(({ id }) => id)))
  return { session, getYaws: () => getEntities().map((entity) => getYaw(session.getState().doc, entity)) }
}

test('queued steps each start from the result of the previous one', async () => {
  const { session, getYaws } = selectEntities(30, 30)
  void session.query(() => waitFor(setImmediate()))
  await Promise.all([1, 2, 3].map(() => session.dispatch(changeYaw((yaw) => yaw + 15))))
  expect(getYaws()).toEqual([75, 75])
})

test('mixed values accept a typed value, but not a step', async () => {
  const { session, getYaws } = selectEntities(30, 60)
  expect((await session.dispatch(changeYaw((yaw) => yaw + 15))).error).toContain('differ')
  await session.dispatch(changeYaw(() => 90))
  expect(getYaws()).toEqual([90, 90])
})
