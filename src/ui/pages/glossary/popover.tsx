import {
  useContext,
  useEffect,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  type ReactNode,
} from 'react'
import { glossaryIn } from '../../../course/glossary/glossary.ts'
import { LanguageContext } from '../../text/language.ts'
import { NO_TERMS, Prose } from '../../text/prose.tsx'
import { CONTROL } from '../../text/term.tsx'
import { EntryLinks, EntryName } from './entry.tsx'
import { markedMention, mentionAt, type Mention } from './pointing.ts'

/** A mouse that only passes over a term opens nothing, and has time to cross to what it has opened. */
const REST_MS = 300
const GAP_PX = 6
const MARGIN_PX = 8

interface Shown extends Mention {
  /** What a hover opens closes as the mouse leaves. A key also moves the focus to the links. */
  readonly by: 'hover' | 'focus' | 'click' | 'key'
}

/** Puts the popover under the words, or over them if only there it fits. False if they have left the screen. */
function placeBeside(popover: HTMLElement, { id, place }: Mention): boolean {
  const { left, top, bottom, width } = place.getBoundingClientRect()
  const { clientWidth } = document.documentElement
  const { offsetWidth, offsetHeight } = popover
  const lowestTop = innerHeight - offsetHeight - MARGIN_PX
  const above = top - GAP_PX - offsetHeight
  const y = bottom + GAP_PX > lowestTop && above >= MARGIN_PX ? above : Math.min(bottom + GAP_PX, lowestTop)
  const x = Math.min(left + (width - offsetWidth) / 2, clientWidth - offsetWidth - MARGIN_PX)
  popover.style.left = `${Math.max(MARGIN_PX, x)}px`
  popover.style.top = `${Math.max(MARGIN_PX, y)}px`
  const isSameTerm = place instanceof Range || place.dataset.term === id
  const isInSight = place === document.activeElement || (bottom > 0 && top < innerHeight)
  return width > 0 && isSameTerm && isInSight
}

function Definition({ shown, onGone }: { shown: Shown; onGone: () => void }): ReactNode {
  const entry = glossaryIn(useContext(LanguageContext)).find(({ id }) => id === shown.id)!
  const ref = useRef<HTMLDivElement>(null)
  const definitionId = useId()
  const leave = useEffectEvent(onGone)

  useLayoutEffect(() => {
    const popover = ref.current!
    const term = shown.place instanceof Range || !shown.place.role ? undefined : shown.place
    let frame = 0
    // The page scrolls and the run plays, and either may move the words or take them away.
    function follow(): void {
      if (placeBeside(popover, shown)) frame = requestAnimationFrame(follow)
      else leave()
    }
    popover.togglePopover(true)
    follow()
    if (shown.by === 'key') popover.focus()
    term?.setAttribute('aria-describedby', definitionId)
    term?.setAttribute('aria-expanded', 'true')
    return () => {
      cancelAnimationFrame(frame)
      term?.removeAttribute('aria-describedby')
      term?.removeAttribute('aria-expanded')
    }
  }, [shown, definitionId])

  return (
    <div
      ref={ref}
      className="glossary-popover"
      popover="manual"
      role="dialog"
      aria-label={entry.name}
      aria-describedby={definitionId}
      tabIndex={-1}
    >
      <p>
        <EntryName entry={entry} />
      </p>
      <p id={definitionId}>
        <Prose marks={NO_TERMS}>{entry.definition}</Prose>
      </p>
      <EntryLinks entry={entry} />
    </div>
  )
}

function popoverAround(target: EventTarget | null): Element | null {
  return target instanceof Element ? target.closest('.glossary-popover') : null
}

/** The page's one popover. `missed` gives the last thing that the reader did while this was loading. */
export function TermPopover({ missed }: { missed: () => Event | undefined }): ReactNode {
  const language = useContext(LanguageContext)
  const [shown, setShown] = useState<Shown>()
  const resting = useRef<number>(undefined)

  function close(): void {
    if (popoverAround(document.activeElement) && shown?.place instanceof HTMLElement) shown.place.focus()
    setShown(undefined)
  }

  const onRest = useEffectEvent((event: PointerEvent) => {
    if (popoverAround(event.target) || popoverAround(document.activeElement)) return
    const mention = mentionAt(event, language)
    if (mention && mention.place !== shown?.place) setShown({ ...mention, by: 'hover' })
    else if (!mention && shown?.by === 'hover') setShown(undefined)
  })

  function onKey(event: KeyboardEvent): void {
    const { key, target, shiftKey } = event
    const mention = markedMention(target)
    const popover = popoverAround(target)
    if (key === 'Escape' && shown) close()
    else if (mention && (key === 'Enter' || key === ' ')) setShown({ ...mention, by: 'key' })
    else if (key === 'Tab' && popover) {
      const links = [...popover.querySelectorAll('a')]
      if (shiftKey ? target !== popover && target !== links[0] : target !== (links.at(-1) ?? popover)) return
      close()
      // The focus is back on the term, from where Tab goes on by itself.
      if (!shiftKey) return
    } else return
    event.preventDefault()
    event.stopPropagation()
  }

  function onClick(event: PointerEvent): void {
    if (popoverAround(event.target)) return
    const mention = mentionAt(event, language)
    const control = (event.target as Element).closest(CONTROL)
    if (mention && (!control || control === mention.place)) setShown({ ...mention, by: 'click' })
  }

  const onEvent = useEffectEvent((event: Event) => {
    const { type, target } = event
    if (type !== 'focusin') clearTimeout(resting.current)
    if (type === 'keydown') onKey(event as KeyboardEvent)
    else if (type === 'click') onClick(event as PointerEvent)
    else if (type === 'pointermove') {
      const { pointerType, buttons } = event as PointerEvent
      if (pointerType !== 'touch' && buttons === 0)
        resting.current = window.setTimeout(onRest, REST_MS, event)
    } else if (type === 'pointerleave') {
      if (shown?.by === 'hover') setShown(undefined)
    } else if (!popoverAround(target)) {
      const mention =
        type === 'focusin' && (target as Element).matches(':focus-visible') && markedMention(target)
      setShown(mention ? { ...mention, by: 'focus' } : undefined)
    }
  })

  useEffect(() => {
    const listening = new AbortController()
    const options = { signal: listening.signal, capture: true }
    for (const type of ['pointermove', 'pointerdown', 'click', 'focusin', 'keydown'])
      addEventListener(type, (event) => onEvent(event), options)
    document.documentElement.addEventListener('pointerleave', (event) => onEvent(event), {
      signal: listening.signal,
    })
    for (const type of ['hashchange', 'blur'])
      addEventListener(type, () => setShown(undefined), { signal: listening.signal })
    const last = missed()
    if (last) queueMicrotask(() => onEvent(last))
    return () => {
      listening.abort()
      clearTimeout(resting.current)
    }
  }, [missed])

  return shown && <Definition shown={shown} onGone={close} />
}
