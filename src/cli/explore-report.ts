import type { SearchResult } from '../explore/search.ts'
import { kindsWithin, scopesOf } from '../faults/kinds.ts'
import { formatFault } from '../faults/notation.ts'
import { unfairReason } from '../scenario/fairness.ts'
import { optionsOf, shellWord } from '../scenario/replay.ts'
import type { Setup } from '../scenario/setup.ts'
import { formatValue } from '../scenario/text/phrase.ts'
import { linkTo } from '../source/links.ts'

interface Replay {
  readonly args: string[]
  readonly faults: string[]
  /** Null for a script that is too large for an address. */
  readonly url: string | null
}

export interface Explored extends SearchResult {
  readonly interrupted: boolean
}

/** `word` is the scenario's id or the file's path, as it was typed. */
export async function replayOf(word: string, setup: Setup): Promise<Replay> {
  const faults = setup.faults.map(formatFault)
  return { args: [word, ...optionsOf(setup).flat()], faults, url: (await linkTo(setup)) ?? null }
}

/** How either kind of search begins its report. */
export function reportHead({ scenario, variant, seed }: Setup, counts: Pick<SearchResult, 'kinds'>): object {
  return { scenario: scenario.id, variant, seed, ...counts, kinds: scopesOf(counts.kinds) }
}

export function reportOf(setup: Setup, { smallest, ...counts }: Explored, replay: Replay | null): object {
  return {
    ...reportHead(setup, counts),
    smallest: smallest && { ...replay, hasMargin: smallest.hasMargin },
  }
}

export function tellCounts(
  what: string,
  { runs, violated, unknown, kinds, interrupted }: Explored,
): string[] {
  const counts = `${formatValue('count', violated)} of ${formatValue('count', runs)} schedules broke it`
  return [
    ...(interrupted ? ['The search was interrupted. This is how far it had come.'] : []),
    `${what}: ${counts}.`,
    ...(unknown > 0
      ? [`Under ${formatValue('count', unknown)} of them the run could not tell, which counts neither way.`]
      : []),
    `Kinds of fault tried: ${scopesOf(kinds).join(', ') || 'none'}.`,
  ]
}

export function tell(setup: Setup, explored: Explored, replay: Replay | null): string[] {
  const { runs, kinds, smallest } = explored
  if (runs === 0) return ['The search was interrupted before it had any result.']
  const { scenario, variant, seed } = setup
  const unfair = kindsWithin(scenario.unfair ?? []).filter((kind) => !kinds.includes(kind))
  const head = [
    ...tellCounts(`${scenario.id} ${variant}, seed ${seed}`, explored),
    ...(unfair.length > 0
      ? [`Left out: ${scopesOf(unfair).join(', ')}. ${unfairReason(scenario, unfair, 'en')}`]
      : []),
    '',
  ]
  if (!smallest || !replay) return [...head, 'Nothing was found. That is no proof that nothing can break it.']
  const { faults, url } = replay
  const words = replay.args.map(shellWord).join(' ')
  return [
    ...head,
    faults.length === setup.faults.length
      ? 'It breaks with no further fault.'
      : smallest.hasMargin === null
        ? 'A failure, not yet shrunk:'
        : 'The smallest failure found:',
    ...faults.map((fault) => `  ${fault}`),
    ...(smallest.hasMargin === false
      ? ['It hangs on a few milliseconds, so real Redis may end otherwise.']
      : []),
    '',
    `Replay it:      npx faultline run ${words}`,
    `On real Redis:  npx faultline validate ${words}`,
    ...(url === null ? [] : [`In the page:    ${url}`]),
  ]
}
