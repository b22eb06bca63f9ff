import { create } from 'zustand'
import { isEmbed, THEMES, type Theme } from '../address/address.ts'
import { mainStore } from '../store.ts'

// index.html reads the same key, to set the theme before the first paint.
const STORAGE_KEY = 'faultline.theme'
const DARK_QUERY = '(prefers-color-scheme: dark)'

/** The theme in force. What paints outside CSS, such as a canvas, reads it to be drawn again. */
export const useTheme = create<Theme>(() => 'light')

let chosen: string | null | undefined

function systemTheme(): Theme {
  return matchMedia(DARK_QUERY).matches ? 'dark' : 'light'
}

function chosenTheme(): string | null {
  try {
    if (chosen === undefined) chosen = localStorage.getItem(STORAGE_KEY)
  } catch {
    chosen = null
  }
  return chosen
}

function apply(): void {
  const { address } = mainStore.getState()
  // Drawings keep their colours on a ground that the system forces, so they must suit it.
  const isForced = matchMedia('(forced-colors: active)').matches
  const wanted = isForced ? 'auto' : (address.theme ?? (isEmbed(address) ? 'light' : chosenTheme()))
  const theme = THEMES.find((name) => name === wanted) ?? systemTheme()
  document.documentElement.dataset.theme = theme
  useTheme.setState(theme, true)
}

/** Keeps the page in the address's theme, or else the reader's, or else the system's. */
export function followTheme(): void {
  apply()
  matchMedia(DARK_QUERY).addEventListener('change', apply)
  mainStore.subscribe(({ address }, before) => {
    if (address !== before.address) apply()
  })
}

/** To choose the system's own theme is to follow the system again. */
export function chooseTheme(theme: Theme): void {
  chosen = theme === systemTheme() ? null : theme
  try {
    if (chosen === null) localStorage.removeItem(STORAGE_KEY)
    else localStorage.setItem(STORAGE_KEY, chosen)
  } catch {
    // Without storage, the choice lasts as long as the page.
  }
  const { address } = mainStore.getState()
  if (address.theme !== undefined) mainStore.setState({ address: { ...address, theme } })
  apply()
}

export function prefersReducedMotion(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches
}
