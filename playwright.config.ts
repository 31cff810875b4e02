import { defineConfig } from '@playwright/test'
import { findTestElectron } from './e2e/browser.ts'
import type { DisplayOptions } from './e2e/editor.ts'

export default defineConfig<object, DisplayOptions>({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  projects: [
    { name: 'default', testIgnore: ['gpu-path.spec.ts', 'display-scale.spec.ts'] },
    { name: 'gpu-path', testMatch: ['gpu-path.spec.ts', 'views.spec.ts'], use: { forceGpuPath: true } },
    { name: 'scale-125', grep: /display-scale\.spec\.ts|@scaled/, use: { forceGpuPath: true, scaleFactor: 1.25 } },
  ],
  globalSetup: './e2e/global-setup.ts',
  // Electron's windows share the focus and the clipboard. In headless Chromium, one worker leaves a quarter of two cores idle.
  workers: findTestElectron() ? 1 : 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
})
