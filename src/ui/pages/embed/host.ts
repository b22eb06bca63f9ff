import { useContext, useEffect } from 'react'
import { InputError } from '../../../scenario/input-error.ts'
import type { Setup } from '../../../scenario/setup.ts'
import type { Language } from '../../../scenario/text/phrase.ts'
import { isEmbed } from '../../address/address.ts'
import { readTimeUs, togglePlay } from '../../panels/transport/cursor.ts'
import { attempt } from '../../parts/attempt.ts'
import type { RunView } from '../../run-view.ts'
import { variantNames } from '../../runs/variant-names.ts'
import { mainStore, seek, tryChoice, usePage } from '../../store.ts'
import { LanguageContext } from '../../text/language.ts'
import { plain } from '../../text/prose.tsx'
import { prefersReducedMotion } from '../../theme/theme.ts'
import {
  readCommand,
  VERSION,
  type FailureNotice,
  type HostCommand,
  type HostNotice,
  type ReadyNotice,
} from './protocol.ts'

/** So much of the picture must show, or half of a smaller one. */
const SEEN_PX = 160
const THRESHOLDS = Array.from({ length: 21 }, (_, index) => index / 20)

let isSpent = false

function cancelAutoplay(): void {
  isSpent = true
}

/** Starts playing once, when the picture comes into view, unless the reader or the host has taken over by then. */
function useAutoplay(run: RunView | undefined): void {
  const isAsked = usePage(({ address }) => isEmbed(address) && address.autoplay === '1')
  useEffect(() => {
    if (!run || !isAsked || prefersReducedMotion()) return
    const observer = new IntersectionObserver(
      (entries) => {
        const { isIntersecting, intersectionRect, boundingClientRect } = entries.at(-1)!
        const isSeen = intersectionRect.height >= Math.min(SEEN_PX, boundingClientRect.height / 2)
        if (isSpent || !isIntersecting || !isSeen) return
        cancelAutoplay()
        if (!mainStore.getState().isPlaying) togglePlay(mainStore, run)
      },
      { threshold: THRESHOLDS },
    )
    observer.observe(document.querySelector('.picture:not([data-bare], [hidden])') ?? document.body)
    const unsubscribe = mainStore.subscribe(({ t }, before) => t !== before.t && t && cancelAutoplay())
    return () => {
      observer.disconnect()
      unsubscribe()
    }
  }, [run, isAsked])
}

function describe({ setup, judgement, narrator, trace }: RunView, language: Language): ReadyNotice {
  return {
    type: 'ready',
    variant: setup.variant,
    variants: variantNames(setup.scenario, mainStore.getState().address, language),
    verdict: judgement.verdict,
    madeProgress: judgement.madeProgress,
    beats: judgement.story.map((beat, index) => ({
      beat: index + 1,
      ms: beat.atUs / 1000,
      text: plain(narrator.say(beat)),
    })),
    endMs: trace.data.endUs / 1000,
  }
}

/** Whether another run is now on its way. Throws an `InputError`, and changes nothing, if the variant cannot open. */
function openVariant(setup: Setup, variant: string): boolean {
  if (variant === setup.variant) return false
  const refusal = tryChoice(setup.scenario, { variant })
  if (refusal) throw refusal
  return true
}

/** Throws an `InputError` for a moment that the run does not have. */
function moveIn(run: RunView, command: HostCommand): void {
  if (command.type === 'beat') {
    const { story } = run.judgement
    const beat = story[command.beat - 1]
    if (!beat) throw new InputError('unknown-beat', { name: String(command.beat), count: story.length })
    seek(beat.atUs)
  } else if (command.type === 'time') {
    const atUs = readTimeUs(run, command.ms.toFixed(3))
    if (atUs instanceof InputError) throw atUs
    seek(atUs)
  } else if (command.type === (mainStore.getState().isPlaying ? 'pause' : 'play')) {
    togglePlay(mainStore, run)
  }
}

/** What the commands act on. It has no `run` if that failed. */
interface Shown {
  readonly setup: Setup
  readonly run?: RunView
  readonly language: Language
}

/** Undefined while a run is under way, and the commands wait. */
let shown: Shown | undefined
const waiting: HostCommand[] = []
/** What is still true of all that was reported, for a host that began to listen late. */
const standing = new Set<HostNotice>()

const hasHost = (): boolean => parent !== window && isEmbed(mainStore.getState().address)

function post(report: HostNotice): void {
  // Any site may be the host, and a report holds nothing of the reader's.
  if (hasHost()) parent.postMessage({ faultline: VERSION, ...report }, '*')
}

/** Tells the host, and again whenever it asks, until the returned function is called. */
export function announce(report: HostNotice): () => void {
  standing.add(report)
  post(report)
  return () => void standing.delete(report)
}

function obey(command: HostCommand, { setup, run }: Shown): void {
  if (command.type === 'variant') {
    if (openVariant(setup, command.variant)) shown = undefined
  } else if (run) {
    moveIn(run, command)
  } else {
    throw new InputError('no-run', {})
  }
}

function obeyWaiting(): void {
  for (let now = shown; now && waiting.length > 0; now = shown) {
    const refusal = attempt(obey.bind(null, waiting.shift()!, now))
    if (refusal instanceof InputError) {
      post({ type: 'error', code: 'refused', message: refusal.messageIn(now.language) })
    }
  }
}

/** Called before the frame's `load` event, so that no command sent from then on is lost. */
export function listenToHost(): void {
  addEventListener('message', ({ source, data }) => {
    const command = hasHost() && source === parent ? readCommand(data) : undefined
    if (!command) return
    if (command.type === 'describe') return standing.forEach(post)
    if (command.type !== 'variant') cancelAutoplay()
    waiting.push(command)
    obeyWaiting()
  })
}

/** Lets the host and `autoplay` drive a run. `setup` is given once its run has ended, and `run` unless that failed. */
export function useHost(setup: Setup | undefined, run: RunView | undefined): void {
  const language = useContext(LanguageContext)
  useEffect(() => {
    if (!setup || !hasHost()) return
    const withdraw = run && announce(describe(run, language))
    shown = { setup, run, language }
    obeyWaiting()
    return () => {
      shown = undefined
      withdraw?.()
    }
  }, [setup, run, language])
  useAutoplay(setup && run)
}

export function useFailureReport(code: FailureNotice['code'], message: string | undefined): void {
  useEffect(
    () => (message === undefined ? undefined : announce({ type: 'error', code, message })),
    [code, message],
  )
}
