import type { Page } from '@playwright/test'

/** A running editor, under either host. */
export interface RunningEditor {
  readonly page: Page
  /** Ends the host at once, as a crash would. The page goes with it. */
  readonly kill: () => Promise<void>
  /** Under `serve`, ends the host alone, and the page lives on. `null` in Electron, where it cannot. */
  readonly killHost: (() => Promise<void>) | null
  /** Runs `trigger`, which makes the editor ask for a file, and chooses the absolute `path`. */
  readonly answerFileDialog: (trigger: () => Promise<void>, path: string) => Promise<void>
}

/** Settings of the browser or Electron process. */
export interface DisplayOptions {
  /** Reports a hardware renderer's name, so that the editor takes its GPU code path even on a software renderer. */
  readonly forceGpuPath: boolean
  /** The display's scale factor. Unlike Playwright's `deviceScaleFactor`, it also changes layout and pixel snapping. */
  readonly scaleFactor: number
}

export interface LaunchOptions {
  readonly dataDirectory: string
  readonly files: readonly string[]
  readonly onPageError: (error: Error) => void
}
