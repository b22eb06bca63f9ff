import type { Finding } from '../explore/own-code/failures.ts'
import { type CodeSearchResult } from '../explore/own-code/search.ts'
import { persists } from '../explore/own-code/strikes.ts'
import type { TimedFault } from '../faults/fault.ts'
import { ONLY_WHEN_ASKED, kindOf } from '../faults/kinds.ts'
import { formatFault } from '../faults/notation.ts'
import { checkRepeats, watching } from '../own-code/node/load-file.ts'
import { judge, type Judgement } from '../scenario/judge.ts'
import { narrate } from '../scenario/narrate.ts'
import { optionsOf, shellWord } from '../scenario/replay.ts'
import { planOf, type Setup } from '../scenario/setup.ts'
import { asTyped } from '../scenario/text/literal.ts'
import type { Trace } from '../trace/trace.ts'
import { UsageError } from './choices.ts'
import { reportHead, tellCounts } from './explore-report.ts'
import { report, simulate, tell } from './run.ts'

const MOST_DETAIL_LETTERS = 300

/** A finding, run once more in order to be told. */
export interface Replayed extends Finding {
  readonly setup: Setup
  readonly trace: Trace
  readonly judgement: Judgement
}

export interface CodeExplored extends CodeSearchResult {
  /** The file, as its user named it. */
  readonly word: string
  readonly setup: Setup
  readonly findings: readonly Replayed[]
  readonly interrupted: boolean
}

/** Throws what keeps the file from running, or from running the same way twice. */
export async function runChecked(setup: Setup): Promise<Trace> {
  const trace = await watching(setup, () => simulate(setup))
  await checkRepeats(setup, trace.data)
  return trace
}

export async function replayAll(setup: Setup, findings: readonly Finding[]): Promise<Replayed[]> {
  const replayed: Replayed[] = []
  for (const finding of findings) {
    const failing = { ...setup, faults: finding.faults }
    const trace = await (replayed.length === 0 ? runChecked(failing) : simulate(failing))
    const judgement = judge(failing, trace)
    if (judgement.verdict !== 'violated')
      throw new UsageError(
        `${setup.scenario.id} failed during the search with the faults ${failing.faults.map(formatFault).join(' ') || '(none)'}, ` +
          'and not when they were replayed. Look for state that outlives a run, such as a file or a changed built-in.',
      )
    replayed.push({ ...finding, setup: failing, trace, judgement })
  }
  return replayed
}

/** A file has one variant, so the words leave it out. */
function argsOf({ word, setup }: CodeExplored, faults: readonly TimedFault[]): string[] {
  const options = optionsOf({ ...setup, faults }).filter(([flag]) => flag !== '--variant')
  return [word, ...options.flat()]
}

function commandOf(name: string, explored: CodeExplored, faults: readonly TimedFault[]): string {
  return `npx faultline ${name} ${argsOf(explored, faults).map(shellWord).join(' ')}`
}

export function codeReportOf(explored: CodeExplored): object {
  const { word: _, setup, refused, ...counts } = explored
  const findings = explored.findings.map(({ faults, hasMargin, needs, foundAt, ...run }) => {
    const { violations, story, replay, digest } = report(run.setup, run.trace, run.judgement, { lang: 'en' })
    const words = { args: argsOf(explored, faults), faults: faults.map(formatFault), url: null, replay }
    return { ...words, hasMargin, needs, foundAt, violations, story, digest }
  })
  return {
    ...reportHead(setup, counts),
    refused: refused && { message: refused.message, args: argsOf(explored, refused.faults) },
    smallest: findings[0] ?? null,
    findings,
  }
}

/** Which faults a finding needs, how to leave them out, and why they may be no fault of the code's. */
function tellNeeds({ needs, faults, setup, judgement }: Replayed): string[] {
  const harshest = needs.at(-1)
  if (!harshest) return []
  const { topology } = planOf(setup)
  const isNode = (name: string): boolean => topology.nodes.some((node) => node.name === name)
  const losesData =
    needs.includes('restart:servers') &&
    !persists(topology) &&
    ['assertion', 'overlap'].includes(judgement.violations[0]?.kind ?? '') &&
    faults.some((fault) => fault.kind === 'restart' && isNode(fault.target))
  return [
    `It needs ${needs.join(' and ')}. To search without that, add --without ${harshest}.`,
    ...(losesData
      ? [
          "A node restarts empty, since nothing is persisted. If yours persist, give the topology { config: { appendonly: 'yes' } }.",
        ]
      : []),
    ...(needs.includes('restart:clients')
      ? ['A restarted client runs its function again from the top.']
      : []),
  ]
}

function tellSmallest(explored: CodeExplored, smallest: Replayed): string[] {
  const { setup, trace, judgement, faults, hasMargin, needs } = smallest
  return [
    needs.length === 0
      ? `It already fails with no ${faults.length > 0 ? 'further ' : ''}fault, so there was nothing to search for.`
      : hasMargin === null
        ? 'A failure, not yet shrunk:'
        : 'The smallest failure found:',
    '',
    ...tell(setup, trace, judgement, 'en'),
    '',
    ...tellNeeds(smallest),
    ...(hasMargin === false
      ? ['It hangs on a few milliseconds, so `validate` stages it at the same step, not by the clock.']
      : []),
    `Replay it:      ${commandOf('run', explored, faults)}`,
    `On real Redis:  ${commandOf('validate', explored, faults)}`,
  ]
}

function tellOther(explored: CodeExplored, other: Replayed, place: number): string[] {
  const { title, detail } = narrate(other.setup, other.judgement, 'en')
  const lines = [
    asTyped(detail).replace(/\s+/g, ' ').slice(0, MOST_DETAIL_LETTERS),
    ...tellNeeds(other),
    commandOf('run', explored, other.faults),
  ]
  return ['', `${place + 2}. ${title}`, ...lines.map((line) => `   ${line}`)]
}

function tellLeftOut({ kinds, runOnce, runs }: CodeExplored): string[] {
  const unasked = ONLY_WHEN_ASKED.filter((kind) => !kinds.some((each) => kindOf(each) === kind))
  return [
    ...(runs > 1 && unasked.length > 0 ? [`Tried only if --with names them: ${unasked.join(', ')}.`] : []),
    ...(runOnce.length > 0
      ? [
          `Never restarted: ${runOnce.join(', ')}. The file fails whenever such a client's function runs twice. To restart it anyway, add --with restart:clients.`,
        ]
      : []),
  ]
}

export function tellCode(explored: CodeExplored): string[] {
  const { setup, runs, refused } = explored
  if (runs === 0) return ['The search was interrupted before it had any result.']
  const [smallest, ...others] = explored.findings
  return [
    ...tellCounts(`${setup.scenario.id}, seed ${setup.seed}`, explored),
    ...tellLeftOut(explored),
    ...(refused
      ? [`A run was refused: ${refused.message}`, `  ${commandOf('run', explored, refused.faults)}`]
      : []),
    '',
    ...(smallest
      ? tellSmallest(explored, smallest)
      : ['Nothing was found. That is no proof that nothing can break it.']),
    ...(others.length > 0 ? ['', 'It also fails in other ways, or under other kinds of fault:'] : []),
    ...others.flatMap((other, place) => tellOther(explored, other, place)),
  ]
}
