import '@fontsource-variable/inter'
import { createRoot } from 'react-dom/client'
// Before the features, whose styles build on it.
import './index.css'
import { subscribeToLayout } from '../editor/layout.ts'
import { startApp, useApp } from '../platform/app-state.ts'
import { getErrorMessage, showNotice } from '../platform/notices.ts'
import { App } from './app.tsx'
import { connectWindow, installErrorHandlers } from './connect-window.ts'
import { startFeatures } from './features.ts'
import { addKeyboardListeners } from './keyboard.ts'

const root = createRoot(document.getElementById('root')!)

installErrorHandlers()

try {
  await startApp()
  subscribeToLayout()
  addKeyboardListeners()
  connectWindow()
  root.render(<App />)
  startFeatures()
  const { warning } = useApp.getState()
  if (warning) showNotice('warning', warning)
} catch (error) {
  root.render(
    <p className="empty-state" role="alert">
      {getErrorMessage(error)}
    </p>,
  )
}
