import { SENT } from '../../../../scenario/script/replies.ts'
import { fill } from '../../../../scenario/text/phrase.ts'
import type { Gist } from '../../../../trace/gist.ts'
import { fillTalk, talkFormOf } from '../../../../trace/talk.ts'
import { oncePer } from '../../../parts/look-ups.ts'
import { isScript, sharedTextOf, type Exchange } from './exchanges.ts'
import { shorten, type Sheet } from '../layers/sheet.ts'

const MOST_REPLY_LETTERS = 22

type Text = Sheet['text']
type Wording = Pick<Sheet, 'scene' | 'text'>

/** A message in full. Talk is worded from its data, and anything else is shown as it was sent or stored. */
export function messageWords(message: Gist, { talk, statements }: Text): string {
  const form = talkFormOf(message)
  if (!form) return message.text
  if (form !== 'UPDATE/1') return fillTalk(talk[form], message)
  const { value } = message
  const shape = value.replace(/\d+/, '#')
  return Object.hasOwn(statements, shape)
    ? statements[shape]!.replace('#', /\d+/.exec(value)?.[0] ?? '')
    : value
}

/** A script's source is no label. Its opening comment stands for it, if it has one. */
export function requestWords(request: Gist, text: Text): string {
  if (!isScript(request)) return messageWords(request, text)
  return `${request.command} ‹${/^-- *(.+)/.exec(request.value)?.[1] ?? 'Lua'}›`
}

/** A number stands bare, and an error is known by its code. */
export function briefReply(answer: Gist, text: Text): string {
  const { reply, value } = answer
  const isBare = (reply === 'integer' || reply === 'error') && value !== '' && !talkFormOf(answer)
  return isBare ? value : messageWords(answer, text)
}

/** The catalogue's lock script answers nil for success, as Redisson's does. A user's script may mean anything by it. */
function isGrant({ scene }: Wording, { request, answer }: Exchange): boolean {
  const isAcquire = isScript(request) && request.value === '--acquire'
  return isAcquire && answer?.reply === 'nil' && scene.trace.facts(SENT).length === 0
}

/** A series may be thousands long, and is worded again at every step of a zoom. */
const sharedAnswerOf = oncePer((text: Text) =>
  oncePer((series: readonly Exchange[]) =>
    sharedTextOf(series.map(({ answer }) => briefReply(answer!, text))),
  ),
)

/** What came of one request, or of repeats that all ended alike. Undefined while nothing has. */
function outcomeWords(sheet: Wording, series: readonly Exchange[]): string | undefined {
  const { text } = sheet
  const { request, answer } = series[0]!
  const { fate } = answer ?? request
  if (fate === 'lost') return request.kind === 'replication' ? text.fates.lost : text.noAnswer
  if (!answer || fate === 'open') return undefined
  if (isGrant(sheet, series[0]!)) return text.granted
  return shorten(sharedAnswerOf(text)(series), MOST_REPLY_LETTERS)
}

/**
 * What came of the first of a round of requests. If they went to several servers, it says how many answered so: an
 * `OK` from two of five is a failed attempt.
 */
export function answerWords(sheet: Wording, round: readonly (readonly Exchange[])[]): string | undefined {
  const reply = outcomeWords(sheet, round[0]!)
  const peersOf = (some: typeof round): number => new Set(some.map(([first]) => first!.request.peer)).size
  if (reply === undefined || peersOf(round) === 1) return reply
  const count = peersOf(round.filter((series) => outcomeWords(sheet, series) === reply))
  return fill(sheet.text.fromNodes, { reply, count })
}

/** A request with its answer, followed by shorter wordings for when it has no room. */
export function wordings(asked: string, answered?: string): string[] {
  const reply = answered === undefined ? '' : ` → ${answered}`
  const words = asked.split(' ')
  const opening = shorten(words.slice(0, 2).join(' '), 20) + (words.length > 2 ? ' …' : '')
  const verb = shorten(words[0]!, 20)
  return [shorten(asked, 36) + reply, opening + reply, verb + reply, verb]
}
