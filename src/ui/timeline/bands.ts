import { group, greatest, rollup } from 'd3-array'
import { LEAST_REPEATS, type Exchange, type Fold } from './exchanges.ts'

interface Folded {
  readonly singles: Exchange[]
  readonly folds: Fold[]
}

/** A client is steady if it has more commands than this that are no plain repeats, spread over a second or more. */
const MOST_LOOSE_COMMANDS = 40
const LEAST_STEADY_US = 1_000_000
/** Beyond this it is a load, which density shows better. */
const MOST_TO_BAND = 5000
/** A silence of this many usual intervals ends a band. */
const MOST_SILENT_INTERVALS = 12

/** An error's code, a nil, a zero, or any other answer (`ok`) or none (`lost`). */
export function replyKindOf({ request, answer }: Exchange): { name: string; isError: boolean } {
  if (request.kind !== 'command') return { name: 'ok', isError: false }
  if (answer?.fate !== 'done') return { name: 'lost', isError: false }
  const code = /^\(error\) (\S+)/.exec(answer.text)?.[1]
  if (code) return { name: code, isError: true }
  return { name: ['(nil)', '(integer) 0'].includes(answer.text) ? answer.text : 'ok', isError: false }
}

/** Runs of one command to one server that get one kind of reply. */
function seriesOf(exchanges: readonly Exchange[]): Exchange[][] {
  const intervalUs = (exchanges.at(-1)!.request.atUs - exchanges[0]!.request.atUs) / exchanges.length
  const all: Exchange[][] = []
  const running = new Map<string, Exchange[]>()
  for (const exchange of exchanges) {
    const { peer, text, atUs } = exchange.request
    const name = `${peer} ${text.split(' ')[0]} ${replyKindOf(exchange).name}`
    const series = running.get(name)
    if (series && atUs - series.at(-1)!.request.atUs <= MOST_SILENT_INTERVALS * intervalUs)
      series.push(exchange)
    else {
      all.push([exchange])
      running.set(name, all.at(-1)!)
    }
  }
  return all
}

function band(lane: string, exchanges: readonly Exchange[]): Folded {
  const all = seriesOf(exchanges)
  const bands: { kind: string; fromUs: number; toUs: number; track: number; series: Exchange[][] }[] = []
  for (const series of all.filter(({ length }) => length >= LEAST_REPEATS)) {
    const kind = replyKindOf(series[0]!).name
    const fromUs = series[0]!.request.atUs
    const toUs = series.at(-1)!.request.atUs
    const running = bands.filter((other) => other.toUs >= fromUs)
    const alike = running.find((other) => other.kind === kind)
    if (alike) {
      alike.series.push(series)
      alike.toUs = Math.max(alike.toUs, toUs)
      continue
    }
    let track = 0
    while (running.some((other) => other.track === track)) track++
    bands.push({ kind, fromUs, toUs, track, series: [series] })
  }
  return {
    singles: all.filter(({ length }) => length < LEAST_REPEATS).flat(),
    folds: bands.map((each) => ({ ...each, lane, typical: greatest(each.series, ({ length }) => length)! })),
  }
}

/** A client that keeps sending ever different commands has no repeats to fold, so it is folded by its replies. */
export function bandSteadyClients(exchanges: readonly Exchange[], repeats: Folded): Folded {
  const isCommand = ({ request }: Exchange): boolean => request.kind === 'command' && request.cause < 0
  const laneOf = ({ request }: Exchange): string => request.lane
  const loose = rollup(repeats.singles.filter(isCommand), ({ length }) => length, laneOf)
  const steady = [...group(exchanges.filter(isCommand), laneOf)].filter(
    ([lane, own]) =>
      (loose.get(lane) ?? 0) > MOST_LOOSE_COMMANDS &&
      own.length <= MOST_TO_BAND &&
      own.at(-1)!.request.atUs - own[0]!.request.atUs >= LEAST_STEADY_US,
  )
  const banded = steady.map(([lane, own]) => band(lane, own))
  const isKept = (exchange: Exchange): boolean =>
    !isCommand(exchange) || steady.every(([lane]) => lane !== laneOf(exchange))
  const folds = repeats.folds.flatMap((fold) => {
    const series = fold.series.filter(([first]) => isKept(first!))
    return series.length === 0
      ? []
      : { ...fold, series, typical: isKept(fold.typical[0]!) ? fold.typical : series[0]! }
  })
  return {
    singles: [...repeats.singles.filter(isKept), ...banded.flatMap(({ singles }) => singles)].sort(
      (one, other) => one.request.id - other.request.id,
    ),
    folds: [...folds, ...banded.flatMap((each) => each.folds)],
  }
}
