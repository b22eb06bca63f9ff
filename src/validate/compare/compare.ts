import { quote, summariseCommand, summariseReply } from '../../resp/format.ts'
import { isArray, type Reply } from '../../resp/reply.ts'
import type { Violation } from '../../scenario/checkers/ruling.ts'
import type { Judgement } from '../../scenario/judge.ts'
import type { Exchange } from '../../scenario/runtime/routes.ts'
import type { Metrics, Milestone, Tolerance, Validation } from '../../scenario/scenario.ts'
import type { Setup } from '../../scenario/setup.ts'
import { formatValue, type Phrase } from '../../scenario/text/phrase.ts'
import type { Wording } from '../../scenario/text/wording.ts'
import { within } from '../../scenario/tolerances.ts'
import type { Trace } from '../../trace/trace.ts'
import type { Names } from './addresses.ts'
import { compareScripts } from './compare-scripts.ts'
import type { Probed } from './probes.ts'

const EXCERPT_BYTES = 16

/** A run of either world, and what the checkers made of it. */
export interface Observation {
  readonly trace: Trace
  readonly exchanges: readonly Exchange[]
  readonly judgement: Judgement
  /** Only a real run has them. */
  readonly names?: Names
  /** Only the model's run of a script has them. */
  readonly probed?: Probed
}

/** One thing that the two worlds must share, and what each of them showed. */
export interface Check {
  readonly name: string
  readonly model: string
  readonly real: string
  readonly agree: boolean
  /** The line of a script whose replies differ. */
  readonly line?: number
  /** How far apart the two may be. Absent when they must be the same. */
  readonly tolerance?: string
  /** These two are for the page to draw, and no report has them. Only figures have a gap: the model's less the real one. */
  readonly gap?: { readonly actual: number; readonly allowed: number }
  readonly place?: Place
}

/** Where an exchange differs, and when in each run, as far as its trace tells. */
export interface Place {
  readonly part: 'client' | 'command' | 'reply' | 'message'
  /** Its line in a script, or else its number among the exchanges. */
  readonly number: number
  readonly client: string
  readonly command: string
  /** The part of it that the check shows, such as `, item 2, length`. */
  readonly within?: string
  readonly modelUs: number | undefined
  readonly realUs: number | undefined
}

export function same(name: string, model: string, real: string): Check {
  return { name, model, real, agree: model === real }
}

function kindsOf({ violations }: Judgement): string {
  return [...new Set(violations.map(({ kind }) => kind))].sort().join(', ') || 'none'
}

/** A reason's figures, and the message of a user's error that may hold some, need not be equal. Its names, such as a client's, must be. */
function compareReasons({ reason: model }: Judgement, { reason: real }: Judgement): Check[] {
  const nameOf = ({ key, values = {} }: Phrase): string =>
    [
      key.replace(/^unknown\./, ''),
      ...Object.entries(values).flatMap(([name, value]) =>
        typeof value === 'string' && name !== 'message' ? [value] : [],
      ),
    ].join(' ')
  return model && real ? [same('reason', nameOf(model), nameOf(real))] : []
}

function comparePlaces(
  placeOf: (violation: Violation) => string,
  model: Judgement,
  real: Judgement,
): Check[] {
  const placesOf = ({ violations }: Judgement): string =>
    [...new Set(violations.map(placeOf))].sort().join(', ')
  const areBroken = model.violations.length > 0 && real.violations.length > 0
  return areBroken ? [same('place', placesOf(model), placesOf(real))] : []
}

function orderOf(milestones: readonly Milestone[]): string {
  const inOrder = milestones.toSorted((one, other) => one.atUs - other.atUs)
  return inOrder.map(({ name }) => name).join(' → ') || 'none'
}

/** Where two replies first part, and what each has there. */
function firstDifference(
  model: Reply,
  real: Reply,
): [where: string, model: string, real: string] | undefined {
  if (model === real) return undefined
  if (typeof model === 'string' && typeof real === 'string') {
    let at = 0
    while (model[at] === real[at]) at++
    return [
      `, from byte ${at}`,
      quote(model.slice(at, at + EXCERPT_BYTES)),
      quote(real.slice(at, at + EXCERPT_BYTES)),
    ]
  }
  if (isArray(model) && isArray(real)) {
    if (model.length !== real.length) return [', length', String(model.length), String(real.length)]
    for (let index = 0; index < model.length; index++) {
      const inner = firstDifference(model[index]!, real[index]!)
      if (inner) return [`, item ${index + 1}${inner[0]}`, inner[1], inner[2]]
    }
    return undefined
  }
  const areSimpleObjects = [model, real].every((reply) => typeof reply === 'object' && !isArray(reply))
  if (areSimpleObjects && JSON.stringify(model) === JSON.stringify(real)) return undefined
  return ['', summariseReply(model), summariseReply(real)]
}

/** When an exchange's reply came. Unknown unless the trace has one reply for each exchange up to it. */
function replyUsOf({ trace, exchanges }: Observation, index: number): number | undefined {
  const { client } = exchanges[index]!
  const own = exchanges.filter((exchange) => exchange.client === client)
  const replies = trace.all('command').filter(({ peer, fate }) => peer === client && fate === 'done')
  const atUs = replies[own.indexOf(exchanges[index]!)]?.endUs
  const isWhole = replies.length === own.length || (atUs ?? Infinity) < (trace.data.sampledFromUs ?? 0)
  return isWhole ? atUs : undefined
}

function compareExchanges(ours: Observation, theirs: Observation): Check {
  const [model, real] = [ours.exchanges, theirs.exchanges]
  const placeOf = (part: Place['part'], index: number): Place => ({
    part,
    number: index + 1,
    client: model[index]!.client,
    command: summariseCommand(model[index]!.command),
    modelUs: replyUsOf(ours, index),
    realUs: replyUsOf(theirs, index),
  })
  for (let index = 0; index < Math.min(model.length, real.length); index++) {
    const one = model[index]!
    const other = real[index]!
    const name = `exchange ${index + 1}`
    if (one.client !== other.client)
      return { ...same(`client of ${name}`, one.client, other.client), place: placeOf('client', index) }
    const inCommand = firstDifference(one.command, other.command)
    const difference = inCommand ?? firstDifference(one.reply, other.reply)
    if (!difference) continue
    const part = `${inCommand ? 'command' : 'reply'} of ${name} (${summariseCommand(one.command)})`
    const place = { ...placeOf(inCommand ? 'command' : 'reply', index), within: difference[0] }
    return { name: part + difference[0], model: difference[1], real: difference[2], agree: false, place }
  }
  return same('exchanges', formatValue('count', model.length), formatValue('count', real.length))
}

export function compareFigure(
  name: string,
  { absolute, relative }: Tolerance,
  one: number | null,
  other: number | null,
): Check {
  const shown = { name, model: formatValue(name, one), real: formatValue(name, other) }
  if (one === null || other === null)
    return { ...shown, agree: one === other, gap: { actual: 0, allowed: 0 } }
  const gap = { actual: one - other, allowed: absolute + relative * Math.abs(other) }
  const check = { ...shown, agree: Math.abs(gap.actual) <= gap.allowed, gap }
  return gap.allowed > 0 ? { ...check, tolerance: formatValue(name, gap.allowed) } : check
}

/** The metrics that are not compared, each with its reason. */
export function exemptionsOf({ scenario, params }: Setup): Record<string, Wording> {
  const declared = Object.entries(scenario.validation.tolerances?.(params) ?? {})
  return Object.fromEntries(
    declared.flatMap(([name, each]) => ('exempt' in each ? [[name, each.exempt]] : [])),
  )
}

function compareMetrics({ scenario, params }: Setup, model: Metrics, real: Metrics): Check[] {
  const declared = scenario.validation.tolerances?.(params) ?? {}
  const stray = Object.keys(declared).find((name) => !(name in model))
  if (stray) throw new Error(`A tolerance names ${stray}, which is no metric`)
  return Object.keys({ ...model, ...real }).flatMap((name) => {
    const tolerance = declared[name] ?? within(0)
    return 'exempt' in tolerance
      ? []
      : compareFigure(name, tolerance, model[name] ?? null, real[name] ?? null)
  })
}

function checksAtLevel(validation: Validation, model: Observation, real: Observation): Check[] {
  switch (validation.level) {
    case 'exact':
      return validation.isScript ? compareScripts(model, real) : [compareExchanges(model, real)]
    case 'outcome':
      return [
        ...(validation.placeOf ? comparePlaces(validation.placeOf, model.judgement, real.judgement) : []),
        same(
          'milestones',
          orderOf(validation.milestones(model.trace)),
          orderOf(validation.milestones(real.trace)),
        ),
      ]
    case 'statistical':
      return []
  }
}

/** The runs agree when every check does. */
export function compare(setup: Setup, model: Observation, real: Observation): Check[] {
  const progressOf = ({ judgement }: Observation): string => (judgement.madeProgress ? 'made' : 'not made')
  return [
    same('verdict', model.judgement.verdict, real.judgement.verdict),
    ...compareReasons(model.judgement, real.judgement),
    same('violations', kindsOf(model.judgement), kindsOf(real.judgement)),
    same('progress', progressOf(model), progressOf(real)),
    ...checksAtLevel(setup.scenario.validation, model, real),
    ...compareMetrics(setup, model.judgement.metrics, real.judgement.metrics),
  ]
}
