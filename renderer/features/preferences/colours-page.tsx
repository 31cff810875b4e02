import { debounce } from 'es-toolkit'
import { RotateCcw } from 'lucide-react'
import type { ReactNode } from 'react'
import { applySettings, persistSettings, useApp } from '../../platform/app-state.ts'
import { IconButton } from '../../ui/icon-button.tsx'
import { CUSTOM_COLOURS, getThemeColour, type ViewToken } from '../../ui/theme.ts'

/** A drag in the colour picker gives dozens of changes a second. */
export const persistColours = debounce(persistSettings, 400)

/** Without a `colour`, it is the theme's again. */
function setColour(token: ViewToken, colour?: string): void {
  const { colours, theme } = useApp.getState().settings
  const { [token]: _, ...others } = colours[theme]
  const change = { colours: { ...colours, [theme]: colour ? { ...others, [token]: colour } : others } }
  applySettings(change)
  persistColours(change)
}

export function ColoursPage(): ReactNode {
  const theme = useApp(({ settings }) => settings.theme)
  const own = useApp(({ settings }) => settings.colours[theme])
  return (
    <>
      <small>The views’ colours in the {theme} theme. Each theme keeps its own.</small>
      <div className="colour-settings">
        {CUSTOM_COLOURS.map(([token, title]) => (
          <div key={token}>
            <label>
              <input
                type="color"
                value={own[token] ?? getThemeColour(token)}
                onChange={({ target }) => setColour(token, target.value)}
              />
              {title}
            </label>
            <IconButton
              icon={RotateCcw}
              title={`Reset ${title}`}
              disabled={!own[token]}
              onClick={() => setColour(token)}
            />
          </div>
        ))}
      </div>
    </>
  )
}
