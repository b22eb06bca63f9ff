import { fill } from '../../../../scenario/text/phrase.ts'
import type { MessageEvent } from '../../../../trace/events.ts'
import { oncePer } from '../../../parts/look-ups.ts'
import { decodeEscapes, legible } from '../../../text/decode.ts'
import { laneColour } from '../../../theme/lane-colour.ts'
import { combDashes, countingUp, sentTimesUs, topicsOf } from '../../timeline/layers/band-layer.ts'
import { RANK, shorten, TONE_COLOURS, type Bar, type Layer, type Sheet } from '../../timeline/layers/sheet.ts'
import { extentOf } from '../../timeline/scene/axis.ts'
import { endOf, sharedTextOf, type Fold } from '../../timeline/scene/exchanges.ts'
import { outcomeOf } from '../scene.ts'
import { AT_PX, counted, spotsAlong, tipOf, type Words } from './marks.ts'

/** A script's source or digest says nothing to a reader, and its first key does. */
export function requestWords({ command, key, text }: MessageEvent): string {
  return /^EVAL(SHA)?(_RO)?$/.test(command) ? `${command} ‹Lua› ${legible(key)}`.trim() : decodeEscapes(text)
}

// A fold may hold thousands of exchanges, and is drawn again at every step of a zoom.
const tallyOf = oncePer((fold: Fold) => ({
  timesUs: sentTimesUs(fold.series.flat()),
  kinds: fold.series
    .map((series) => ({
      count: series.length,
      peer: series[0]!.request.peer,
      command: shorten(series[0]!.request.command, 20),
      shared: sharedTextOf(series.map(({ request }) => requestWords(request))),
      outcome: outcomeOf(series[0]!),
    }))
    .sort((one, other) => other.count - one.count),
}))

export function foldLayer(sheet: Sheet, fold: Fold, words: Words): Layer {
  const { view, rows, text, run } = sheet
  const { timesUs, kinds } = tallyOf(fold)
  const { left, right } = extentOf(view, fold)
  const y = rows.yOf(fold.lane)
  const say = ({ count, outcome }: (typeof kinds)[number], what: string): string =>
    counted(count, what || words.pushed) +
    (outcome === 'ok' ? '' : ` → ${outcome === 'lost' ? text.noAnswer : outcome}`)
  const [first] = kinds
  const colour = first!.outcome === 'ok' ? laneColour(run.trace, fold.lane) : TONE_COLOURS.warning
  const total = fill(words.mixed, { count: timesUs.length })
  const texts =
    kinds.length === 1
      ? [say(first!, shorten(first!.shared, 36)), say(first!, first!.command), `${first!.count}×`]
      : [
          ...(kinds.length === 2 ? [kinds.map((kind) => say(kind, kind.command)).join(', ')] : []),
          `${total}: ${say(first!, first!.command)}, …`,
          total,
          `${timesUs.length}×`,
        ]
  const lines = kinds.map((kind) => `${kind.peer}: ${say(kind, shorten(kind.shared, 60))}`)
  const comb: Bar = {
    left,
    right,
    top: y + AT_PX.comb,
    bottom: y + AT_PX.combEnd,
    look: 'comb',
    dashes: combDashes(view, timesUs, left, right),
    colour,
    tip: `${tipOf(sheet, fold.lane, fold, lines, words)}\n${text.zoomForArrows}`,
    topics: topicsOf(fold),
    knownUs: first!.outcome === 'ok' ? undefined : endOf(fold.typical[0]!),
  }
  const spots = spotsAlong(comb, view.widthPx, [y + AT_PX.under])
  return {
    bars: [comb],
    wishes: [
      {
        texts,
        marks: [comb],
        spots,
        colour,
        face: 'code',
        rank: RANK.fold,
        staysClose: true,
        roomPx: right - left + 50,
        timing:
          kinds.length === 1
            ? countingUp(fold.typical)
            : { knownUs: Math.max(...fold.series.map((series) => endOf(series.at(-1)!))) },
      },
    ],
  }
}
