// What `npm test` leaves out: each file here has a script of its own in package.json.
import { defineConfig } from '@playwright/test'
import suite from '../../playwright.config.ts'

export default defineConfig(suite, {
  testDir: '.',
  testMatch: ['screenshots.ts', 'install.ts'],
  globalSetup: undefined,
  outputDir: '../../test-results',
})
