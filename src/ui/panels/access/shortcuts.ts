import { useEffect, useEffectEvent, useRef } from 'react'

/** The keys of each action, named as in `KeyboardEvent.key`. These tables drive both the keys and their list. */
export type Shortcuts<Action extends string> = Readonly<Record<Action, readonly string[]>>

export const PLAYBACK_KEYS = {
  play: [' ', 'k'],
  back: ['ArrowLeft'],
  step: ['ArrowRight'],
  previousBeat: ['[', 'Shift+ArrowLeft'],
  nextBeat: [']', 'Shift+ArrowRight'],
  slower: [','],
  faster: ['.'],
} as const

export const ZOOM_KEYS = {
  zoomIn: ['+', '='],
  zoomOut: ['-'],
  fit: ['0'],
  panLeft: ['a'],
  panRight: ['d'],
} as const

export const HELP_KEYS = { help: ['?'] } as const

/** Shift is named only where it does not already choose the character. */
function chordOf({ key, shiftKey }: KeyboardEvent): string {
  if (/^\S$/.test(key)) return key.toLowerCase()
  return shiftKey ? `Shift+${key}` : key
}

/** Whether the focused control has a use of its own for this key. Space presses a button only if Tab led there. */
function isTaken({ target, key }: KeyboardEvent, clicked: Element | null): boolean {
  if (!(target instanceof Element) || target.matches('.transport-scrubber input')) return false
  if (target.closest('dialog')) return true
  if (target.matches('[type=range]')) return key.startsWith('Arrow')
  if (target.matches('[type=checkbox], [type=radio]')) return key === ' ' || key.startsWith('Arrow')
  if (target.matches('input, select, textarea, [role=textbox]')) return true
  return key === ' ' && !target.contains(clicked) && target.matches('button, summary, [role=button]')
}

/** A lesson has many figures, and each hears keys only while the focus is in it. */
export function hearsKeys(element: Element): boolean {
  return element.closest('.figure')?.contains(document.activeElement) ?? true
}

/** A frame hears keys only while it has the focus, so an embed takes none from its host. */
export function useShortcuts<Action extends string>(
  shortcuts: Shortcuts<Action>,
  onAction: (action: Action, event: KeyboardEvent) => void,
  isListening = (): boolean => true,
): void {
  const clicked = useRef<Element>(null)
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key === 'Tab') clicked.current = null
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return
    const chord = chordOf(event)
    const action = (Object.keys(shortcuts) as Action[]).find((each) => shortcuts[each].includes(chord))
    if (!action || !isListening() || isTaken(event, clicked.current)) return
    event.preventDefault()
    onAction(action, event)
  })
  useEffect(() => {
    const listening = new AbortController()
    const { signal } = listening
    addEventListener('pointerdown', ({ target }) => void (clicked.current = target as Element), { signal })
    addEventListener('keydown', (event) => onKeyDown(event), { signal })
    return () => listening.abort()
  }, [])
}
