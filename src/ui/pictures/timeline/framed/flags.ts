import { groups, max } from 'd3-array'
import { messageTopics } from '../../../../course/topics.ts'
import { fill } from '../../../../scenario/text/phrase.ts'
import type { EventId } from '../../../../trace/events.ts'
import { decodeEscapes } from '../../../text/decode.ts'
import { laneColour } from '../../../theme/lane-colour.ts'
import { countingUp } from '../layers/band-layer.ts'
import { pushWordings } from '../layers/command-labels.ts'
import type { Label, Measure, Timing } from '../layers/labels.ts'
import { timingOf } from '../layers/message-layers.ts'
import { shorten, type Sheet } from '../layers/sheet.ts'
import { messagesOf, type Exchange } from '../scene/exchanges.ts'
import { LEAST_ALIKE, type FramedScene } from '../scene/frame.ts'
import { answerWords, messageWords, requestWords } from '../scene/message-words.ts'
import { roundOf } from '../scene/scene.ts'

/** A command's label, on a pole that stands where the command leaves its client. Flags stack, so none is ever dropped. */
export interface Flag extends Pick<Label, 'text' | 'left' | 'right' | 'colour' | 'timing' | 'topics'> {
  readonly x: number
  /** The same command with the same reply, again and again. Each has a pole up to this flag. */
  readonly repeats: readonly { readonly x: number; readonly atUs: number }[]
  /** 0 is next to the lane. */
  readonly tier: number
}

/** Flags are laid out before the rows, whose heights they decide. */
export type Draft = Omit<Sheet, 'rows'> & { readonly scene: FramedScene }

/** Of more commands than this, only those that the story tells of get a flag. */
const MOST_FLAGS = 16
const MOST_LETTERS = 52
const LEAST_ASKED_LETTERS = 12
const MOST_ERROR_LETTERS = 26
const MOST_STAIRS = 4
export const GAP_PX = 10
const LEAD_PX = 3

function replyWords(draft: Draft, round: readonly Exchange[]): string | undefined {
  const [{ request, answer }] = round as [Exchange]
  // A database only echoes what it has written, which its strip shows.
  if (request.command === 'WRITE' && answer?.fate === 'done' && request.value.split(' ')[0] === answer.text)
    return undefined
  const whole = answer?.text.replace(/^\(error\) /, '') ?? ''
  // A redirection is short, and says where to.
  if (
    round.length === 1 &&
    answer?.reply === 'error' &&
    answer.fate === 'done' &&
    whole.length <= MOST_ERROR_LETTERS
  )
    return whole
  const words = answerWords(
    draft,
    round.map((each) => [each]),
  )
  // The opening of a long list says nothing.
  return words?.replace(/^1\) .*…$/, '[…]')
}

/** The date in a stream's id differs from the next only in its last digits. */
function legibly(words: string): string {
  return decodeEscapes(words).replace(/\b\d{9}(?=\d{4}-\d)/g, '…')
}

/** The command gives way to its reply, as far as the picture is narrow. */
function wordsOf(draft: Draft, round: readonly Exchange[], mostLetters: number, isCrowded: boolean): string {
  const { request } = round[0]!
  const whole = legibly(draft.overlay?.requestWords(request) ?? requestWords(request, draft.text))
  const asked = isCrowded ? whole.replace(/^((?:\S+ ){3}).+/, '$1…') : whole
  const reply = replyWords(draft, round)
  const ending = reply === undefined ? '' : ` → ${legibly(reply)}`
  const room = Math.max(LEAST_ASKED_LETTERS, mostLetters - ending.length)
  return shorten(shorten(asked, room) + ending, mostLetters).replace('……', '…')
}

/** Later flags stand lower, so that they read from the top. Where stairs would grow too tall, poles pass behind words. */
function stack(flags: readonly Omit<Flag, 'tier'>[]): Flag[] {
  const place = (isStairs: boolean): Flag[] => {
    const placed: Flag[] = []
    for (const flag of flags.toReversed()) {
      const taken = placed
        .filter(({ left }) => left < Math.max(flag.right, flag.repeats.at(-1)?.x ?? 0) + GAP_PX)
        .map(({ tier }) => tier)
      let tier = isStairs ? (max(taken) ?? -1) + 1 : 0
      while (taken.includes(tier)) tier++
      placed.unshift({ ...flag, tier })
    }
    return placed
  }
  const stairs = place(true)
  return stairs.every(({ tier }) => tier < MOST_STAIRS) ? stairs : place(false)
}

interface Saying {
  readonly exchange: Exchange
  readonly words: string
  readonly timing: Timing
}

/** Each by itself, but for a row of several that say the same. */
function foldAlike<Each extends Saying>(all: readonly Each[]): Each[][] {
  const runs: Each[][] = []
  for (const each of all) {
    if (runs.at(-1)?.[0]!.words === each.words) runs.at(-1)!.push(each)
    else runs.push([each])
  }
  return runs.flatMap((run) => (run.length < LEAST_ALIKE ? run.map((each) => [each]) : [run]))
}

/** It reads as the first alone until a second is over, and then counts them. */
function timingOfAlike({ exchange, words, timing }: Saying, repeats: readonly Saying[]): Timing {
  const counting = countingUp([exchange, ...repeats.map((each) => each.exchange)])
  return {
    knownUs: counting.knownUs,
    before(text, cursorUs) {
      if (cursorUs >= repeats[0]!.timing.knownUs) return counting.before!(text, cursorUs)
      return cursorUs >= timing.knownUs ? words : timing.before?.(words, cursorUs)
    },
  }
}

/** The flags of a client's commands and of what is pushed to it, and the requests that they speak for. */
export function flagsOf(draft: Draft, client: string, measure: Measure): { flags: Flag[]; ids: EventId[] } {
  const { scene, view } = draft
  const folded = new Set(scene.folds.flatMap(({ series }) => series.flat()).map(({ request }) => request.id))
  const own = [
    ...new Map([...scene.singles, ...scene.featured].map((each) => [each.request.id, each])).values(),
  ]
    .filter(({ request: { id, lane, peer } }) => (lane === client || peer === client) && !folded.has(id))
    .sort((one, other) => one.request.id - other.request.id)
  // One command sent to several nodes at once is written once.
  const distinct = groups(own, (each) => `${each.request.atUs} ${each.request.text}`).flatMap(([, alike]) =>
    alike.filter(({ request }) => request.peer === alike[0]!.request.peer),
  )
  const isTold = (each: Exchange): boolean => messagesOf(each).some(({ id }) => scene.told.has(id))
  // A note on the database's lane says what such a query did.
  const isNoted = (each: Exchange): boolean =>
    each.request.kind === 'query' && !isTold(each) && scene.featured.includes(each)
  const unsaid = distinct.filter((each) => !isNoted(each))
  const chosen = unsaid.length > MOST_FLAGS ? unsaid.filter(isTold).slice(0, MOST_FLAGS) : unsaid
  const colour = laneColour(scene.trace, client)
  const mostLetters = Math.min(
    MOST_LETTERS,
    Math.floor((20 * (view.widthPx - 4)) / measure('x'.repeat(20), 'code')),
  )
  // On a phone, a stack of long flags between two rows would hide the arrows that pass.
  const isOuter = [scene.groups[0]!, scene.groups.at(-1)!].some(([lane]) => lane!.name === client)
  const isCrowded = !isOuter && mostLetters < MOST_LETTERS && chosen.length >= MOST_STAIRS
  const said = chosen.flatMap((exchange) => {
    const { request } = exchange
    const isPush = request.peer === client
    if (isPush && (request.fate !== 'done' || request.endUs > view.toUs)) return []
    const round = isPush ? [exchange] : roundOf(scene.trace, exchange)
    const words = isPush
      ? shorten(
          pushWordings({ request: { ...request, text: messageWords(request, draft.text) } })[0]!,
          mostLetters,
        )
      : wordsOf(draft, round, mostLetters, isCrowded)
    const atUs = isPush ? request.endUs : request.atUs
    const timing: Timing = isPush ? { knownUs: atUs } : timingOf(round)
    return { exchange, words, atUs, timing, x: Math.max(0, view.xAt(atUs)) }
  })
  const flags = foldAlike(said).map(([first, ...repeats]) => {
    const { exchange, words, x } = first!
    const count = repeats.length + 1
    const text = count > 1 ? fill(draft.text.repeats, { count, what: words }) : words
    const widthPx = measure(text, 'code')
    const left = Math.max(0, Math.min(x - LEAD_PX, view.widthPx - widthPx - 1))
    const timing = count > 1 ? timingOfAlike(first!, repeats) : first!.timing
    return {
      text,
      x,
      repeats,
      left,
      right: left + widthPx,
      colour,
      timing,
      topics: messageTopics(exchange.request),
    }
  })
  return {
    flags: stack(flags.sort((one, other) => one.x - other.x)),
    ids: own.map(({ request }) => request.id),
  }
}
