import type { TimedFault } from '../../faults/fault.ts'
import { formatFault } from '../../faults/notation.ts'
import type { RedisBinary } from '../../real/processes/find-redis.ts'
import { formatValue } from '../../scenario/text/phrase.ts'
import type { Chance } from '../../validate/chance.ts'
import type { Check } from '../../validate/compare/compare.ts'
import type { ValidationResult } from '../../validate/validate.ts'
import { printable, table } from '../output.ts'

const WIDEST_CELL = 30

function standingOf({ agree, real, chance }: ValidationResult): string {
  if (agree === null) return 'not staged'
  if (real === null) return 'INCONCLUSIVE'
  if (chance) return 'CHANCE DECIDED'
  return agree ? 'agree' : 'DISAGREE'
}

function remarkOn({ agree, tolerance }: Check): string {
  if (tolerance === undefined) return agree ? 'same' : 'DIFFERENT'
  return agree ? `within ±${tolerance}` : `NOT within ±${tolerance}`
}

function isWide({ name, model, real, line }: Check): boolean {
  return line !== undefined || Math.max(name.length, model.length, real.length) > WIDEST_CELL
}

function hang(text: string): string {
  return text.replace(/\r?\n/g, `\n${' '.repeat('    model  '.length)}`)
}

/** Why a run's verdict is unknown. */
function reasonLines({ model, real }: ValidationResult): string[] {
  if (model.reason && model.reason === real?.reason) return [`  Neither run can tell. ${model.reason}`]
  return [
    ...(model.reason ? [`  The model's run cannot tell. ${model.reason}`] : []),
    ...(real?.reason ? [`  The real run cannot tell. ${real.reason}`] : []),
  ]
}

function stagingLines({ staging = [] }: ValidationResult): string[] {
  if (staging.length === 0) return []
  return [
    "  Real timing differs, so the real run took its cues from the model's:",
    ...staging.map((line) => `    ${line}`),
  ]
}

function chanceLines({ runs, endings }: Chance): string[] {
  return [
    '  Chance decided this run, so it neither confirms the model nor refutes it.',
    `  Over ${runs} seeds for its servers and links, the model ends:`,
    ...table(
      endings.map(({ verdict, isLikeReal, count }) => [
        `  ${count} of ${runs}`,
        verdict,
        isLikeReal ? 'as the real run did, in every check' : 'otherwise',
      ]),
    ),
  ]
}

/** One variant, the model against real Redis. */
export function comparisonTable(result: ValidationResult): string[] {
  const { scenario, variant, seed, level, model, real, checks } = result
  const heading = `${scenario} ${variant}, seed ${seed}, ${level} level: ${standingOf(result)}`
  const tries = result.inconclusiveReasons.map((reason) => `  Inconclusive try: ${reason}`)
  if (!real)
    return [
      heading,
      ...tries,
      `  ${result.reason}`,
      `  The model alone says: ${model.verdict}`,
      ...reasonLines(result),
    ]
  return [
    heading,
    ...tries,
    ...table([
      ['', 'model', 'real'],
      ...checks
        .filter((check) => !isWide(check))
        .map((check) => [check.name, check.model, check.real, remarkOn(check)]),
      ...Object.entries(result.exempt).map(([name, reason]) => [
        name,
        ...[model, real].map(({ metrics }) => formatValue(name, metrics[name] ?? null)),
        `not compared. ${reason}`,
      ]),
    ]),
    ...checks
      .filter(isWide)
      .flatMap((check) => [
        `  ${check.name}: ${remarkOn(check)}`,
        `    model  ${hang(check.model)}`,
        `    real   ${hang(check.real)}`,
      ]),
    ...reasonLines(result),
    ...stagingLines(result),
    ...(result.chance ? chanceLines(result.chance) : []),
  ]
}

/** A line for each variant. */
export function summaryTable(results: readonly ValidationResult[]): string[] {
  return table([
    ['scenario', 'variant', 'level', 'model', 'real', 'inconclusive'],
    ...results.map((result) => {
      const { scenario, variant, level, model, real, inconclusive } = result
      const tries = inconclusive > 0 ? String(inconclusive) : ''
      return [scenario, variant, level, model.verdict, real?.verdict ?? '', tries, standingOf(result)]
    }),
  ])
}

export function tally(results: readonly ValidationResult[]): string {
  const counts = new Map<string, number>()
  for (const standing of results.map(standingOf)) counts.set(standing, (counts.get(standing) ?? 0) + 1)
  const tries = results.reduce((sum, { inconclusive }) => sum + inconclusive, 0)
  if (tries > 0) counts.set('inconclusive tries', tries)
  return [...counts].map(([standing, count]) => `${standing}: ${count}`).join(', ')
}

export function closingLine(redis: RedisBinary, results: readonly ValidationResult[]): string {
  return `Against ${redis.name} ${redis.version} (${printable(redis.path)}). ${tally(results)}`
}

export function resultsAsJson(
  { version, name, path }: RedisBinary,
  results: readonly ValidationResult[],
  faults: readonly TimedFault[] = [],
): object {
  return { redisVersion: version, server: name, serverPath: path, faults: faults.map(formatFault), results }
}
