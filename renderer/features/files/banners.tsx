import { FileWarning, History, TriangleAlert, Unplug, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { getFileStore, markUnsaved } from '../../editor/map-file.ts'
import { hasMap, useSession, useSessions, useSessionStore } from '../../editor/sessions.ts'
import { reportRejection, useNotices } from '../../platform/notices.ts'
import { useTracked } from '../../platform/stores.ts'
import { formatTime } from '../../ui/format-time.ts'
import { ignoreRepeatClicks } from '../../ui/repeat-click.ts'
import { getAutosaveErrorStore } from './autosave.ts'
import { setDiskBanner } from './disk-status.ts'
import { discardRecovery, dismissRecovery, restoreRecovery, useRecoveries } from './recovery.ts'
import { reloadFromDisk } from './reload.ts'
import { downloadCopy, saveMap, saveMapAs } from './save.ts'

interface BannerProps {
  readonly label: string
  readonly icon: LucideIcon
  readonly isFailure?: boolean
  /** By the buttons' names, the likeliest first. `false` leaves one out. */
  readonly actions: Readonly<Record<string, false | (() => Promise<unknown> | void)>>
  readonly children: ReactNode
}

function Banner({ label, icon: Icon, isFailure, actions, children }: BannerProps): ReactNode {
  const buttons = Object.entries(actions).flatMap(([name, run]) => (run ? [{ name, run }] : []))
  return (
    <section className={isFailure ? 'banner failure' : 'banner'} aria-label={label}>
      <Icon aria-hidden />
      <span role={isFailure ? 'alert' : undefined}>{children}</span>
      {buttons.map(({ name, run }, index) => (
        <button
          key={name}
          className={index === 0 ? 'button primary' : 'button'}
          onClick={ignoreRepeatClicks(() => reportRejection(run()))}
        >
          {name}
        </button>
      ))}
    </section>
  )
}

function RecoveryBanner(): ReactNode {
  const { recoveries, prefersActiveMap } = useRecoveries()
  const handle = useSessionStore(getFileStore, (state) => state.file?.handle)
  const recovery =
    recoveries.find(({ file }) => prefersActiveMap && file !== null && file.handle === handle) ?? recoveries[0]
  if (!recovery) return null
  const actions = {
    Restore: () => restoreRecovery(recovery),
    Later: () => dismissRecovery(recovery),
    Discard: () => discardRecovery(recovery),
  }
  return (
    <Banner label="Unsaved work" icon={History} actions={actions}>
      Unsaved work on <strong title={recovery.file?.directory}>{recovery.name}</strong> was kept from{' '}
      {formatTime(recovery.time)}.{recoveries.length > 1 && ` There is work on ${recoveries.length - 1} more.`}
    </Banner>
  )
}

function ChangeOnDiskBanner(): ReactNode {
  const session = useSession()
  const { name, diskChange } = useSessionStore(getFileStore)
  if (diskChange?.banner !== 'shown') return null
  const dismiss = (): void => setDiskBanner(session, 'dismissed')
  const saveAs = (): Promise<boolean> => saveMapAs(session)
  function keepOpenVersion(): void {
    // From now on it counts as an edit, which no later change on disk replaces.
    markUnsaved(session)
    dismiss()
  }
  const isMissing = diskChange.status === 'missing'
  const actions: BannerProps['actions'] = isMissing
    ? { 'Save Again': () => saveMap(session), 'Save As…': saveAs, Dismiss: dismiss }
    : { Reload: () => reloadFromDisk(session), 'Save As…': saveAs, 'Keep Mine': keepOpenVersion }
  return (
    <Banner label="Changed on disk" icon={FileWarning} isFailure actions={actions}>
      <strong>{name}</strong>{' '}
      {isMissing
        ? 'was deleted or moved by another program. The map is still open here.'
        : 'was changed by another program. If you reload it, your version is kept as unsaved work.'}
    </Banner>
  )
}

function ConnectionBanner(): ReactNode {
  const session = useSession()
  return (
    <Banner
      label="Connection lost"
      icon={Unplug}
      isFailure
      actions={{ 'Download a Copy': hasMap(session) && (() => downloadCopy(session)) }}
    >
      The Brushfire program behind this window has stopped, so nothing can be opened or saved.{' '}
      {hasMap(session)
        ? 'Your work is still here: download a copy of each map before you close the window.'
        : 'Start it again.'}
    </Banner>
  )
}

/** Also for a map whose tab is not shown. */
function AutosaveBanner(): ReactNode {
  const session = useTracked(() =>
    useSessions.getState().sessions.find((open) => getAutosaveErrorStore(open).getState()),
  )
  const error = useTracked(() => session && getAutosaveErrorStore(session).getState())
  if (!session) return null
  return (
    <Banner label="Autosave failure" icon={TriangleAlert} isFailure actions={{ 'Save Now': () => saveMap(session) }}>
      Autosave is failing, so save <strong>{getFileStore(session).getState().name}</strong> yourself. {error}
    </Banner>
  )
}

function UnexpectedErrorBanner(): ReactNode {
  const session = useSession()
  const error = useNotices((state) => state.unexpectedError)
  if (!error) return null
  const actions = {
    'Save As…': hasMap(session) && (() => saveMapAs(session)),
    'Copy Details': () => navigator.clipboard.writeText(error.details),
    Dismiss: () => useNotices.setState({ unexpectedError: null }),
  }
  return (
    <Banner label="Error" icon={TriangleAlert} isFailure actions={actions}>
      Brushfire has run into an error of its own.{hasMap(session) && ' The map can still be saved.'}{' '}
      <q>{error.message.slice(0, 200)}</q>
    </Banner>
  )
}

/** What must stay in sight until the mapper has dealt with it. */
export function Banners(): ReactNode {
  // Without a host autosave fails too, which needs no second banner.
  const hasHost = useNotices((state) => state.hasHost)
  return (
    <div>
      {hasHost ? <AutosaveBanner /> : <ConnectionBanner />}
      <UnexpectedErrorBanner />
      <ChangeOnDiskBanner />
      <RecoveryBanner />
    </div>
  )
}
