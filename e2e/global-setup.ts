import { findBrowser, findTestElectron } from './browser.ts'

export default function logTestHost(): void {
  const electron = findTestElectron()
  console.log(electron ? `Testing in Electron (${electron})` : `Testing "brushfire serve" in ${findBrowser()}`)
}
