import type { ReactNode } from 'react'
import { useText } from '../text/language.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { chooseTheme, useTheme } from './theme.ts'

const ICONS = {
  light:
    'M11 8a3 3 0 1 1-6 0 3 3 0 0 1 6 0M8 1v1.5M8 13.5V15M1 8h1.5M13.5 8H15M3 3l1 1M12 12l1 1M3 13l1-1M12 4l1-1',
  dark: 'M14 9.5A6.2 6.2 0 1 1 6.5 2 5.2 5.2 0 0 0 14 9.5Z',
}

export function ThemeSwitch(): ReactNode {
  const text = useText({ en, zh })
  const other = useTheme() === 'light' ? 'dark' : 'light'
  return (
    <button
      className="theme-switch"
      aria-label={text[other]}
      title={text[other]}
      onClick={() => chooseTheme(other)}
    >
      <svg width={24} height={24} viewBox="-4 -4 24 24" display="block" aria-hidden>
        <path d={ICONS[other]} fill="none" stroke="currentColor" strokeWidth={1.4} strokeLinecap="round" />
      </svg>
    </button>
  )
}
