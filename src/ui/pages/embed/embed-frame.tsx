import './embed.css'
import { useEffect, useRef, type ReactNode } from 'react'
import { create } from 'zustand'
import { isEmbed } from '../../address/address.ts'
import { mainStore, usePage } from '../../store.ts'
import { announce } from './host.ts'
import { chosenPanels, type Panel } from './options.ts'

/** False while an embed or the home page's figure is scrolled out of the window, or its tab is hidden. */
export const useIsOnScreen = create<boolean>(() => true)

export function watchScreen(element: Element): () => void {
  let isInWindow = true
  const update = (): void => useIsOnScreen.setState(isInWindow && !document.hidden)
  const observer = new IntersectionObserver((entries) => {
    isInWindow = entries.at(-1)!.isIntersecting
    update()
  })
  observer.observe(element)
  document.addEventListener('visibilitychange', update)
  return () => {
    observer.disconnect()
    document.removeEventListener('visibilitychange', update)
    useIsOnScreen.setState(true)
  }
}

/** One of these is there once the embed has its run, or says why it has none. */
const LOADED = '.transport, .figure-body, [role=alert], [data-bad]'

/** Tells the host the height that `content` needs. That never depends on the frame's own height, so no loop can start. */
function reportHeight(content: HTMLElement): () => void {
  let toldPx = 0
  let withdraw: (() => void) | undefined

  function measure(): void {
    // A frame that collapsed while loading, or shrank with each caption, would shake the host's text.
    if (!content.querySelector(LOADED) || content.offsetWidth === 0) return
    const height = Math.ceil(content.getBoundingClientRect().height + 2 * content.parentElement!.clientTop)
    if (height === toldPx || (height < toldPx && mainStore.getState().isPlaying)) return
    toldPx = height
    withdraw?.()
    withdraw = announce({ type: 'height', height })
  }

  const observer = new ResizeObserver(measure)
  observer.observe(content)
  // Unlike the observer above, this one also sees a run arrive that leaves the height as it was.
  const arrival = new MutationObserver(() => (toldPx > 0 ? arrival.disconnect() : measure()))
  arrival.observe(content, { childList: true, subtree: true })
  const unsubscribe = mainStore.subscribe(
    ({ isPlaying }, before) => before.isPlaying && !isPlaying && measure(),
  )
  return () => {
    observer.disconnect()
    arrival.disconnect()
    unsubscribe()
    withdraw?.()
  }
}

/** Tells whether a panel is wanted. A full page shows them all. */
export function useShows(): (panel: Panel) => boolean {
  const address = usePage((state) => state.address)
  return (panel) => !isEmbed(address) || chosenPanels(address).includes(panel)
}

export function EmbedFrame({ children }: { children: ReactNode }): ReactNode {
  const content = useRef<HTMLDivElement>(null)
  useEffect(() => watchScreen(document.body), [])
  useEffect(() => reportHeight(content.current!), [])
  return (
    <main className="embed">
      <div className="embed-content" ref={content}>
        {children}
      </div>
    </main>
  )
}
