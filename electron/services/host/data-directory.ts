import { join, resolve } from 'node:path'
import envPaths from 'env-paths'

/** The directory of settings and recovery data. It may not exist yet. */
export function getDataDirectory(): string {
  return resolve(process.env.BRUSHFIRE_HOME || envPaths('brushfire', { suffix: '' }).data)
}

export const getSettingsPath = (dataDirectory: string): string => join(dataDirectory, 'settings.json')
