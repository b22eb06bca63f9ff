import { useContext, useMemo, useState } from 'react'
import { parseFault } from '../../../faults/notation.ts'
import type { Judgement } from '../../../scenario/judge.ts'
import { namerOf, narrate } from '../../../scenario/narrate.ts'
import type { Plan } from '../../../scenario/plan.ts'
import type { Scenario, ScenarioText } from '../../../scenario/scenario.ts'
import { fill, type Language, type Phrase } from '../../../scenario/text/phrase.ts'
import { inEachLanguage, type Wording } from '../../../scenario/text/wording.ts'
import { singleNode } from '../../../scenario/topology.ts'
import type { Trace } from '../../../trace/trace.ts'
import type { Account } from '../../../saved/account.ts'
import type { Job } from '../../../source/job.ts'
import type { RunView } from '../../run-view.ts'
import { en } from '../../panels/export/text.en.ts'
import { zh } from '../../panels/export/text.zh.ts'
import { LanguageContext } from '../../text/language.ts'
import type { OpenedRun } from './opened.ts'

const TEXTS = { en, zh }

/** Whether today's checkers bear out the file's verdict, and each of its figures that they still have. */
export function isBorneOut(claim: Account, today: Account): boolean {
  const values = new Map(today.metrics.map(({ name, value }) => [name, value]))
  return (
    claim.verdict === today.verdict &&
    !claim.stalled === !today.stalled &&
    claim.metrics.every(({ name, value }) => !values.has(name) || values.get(name) === value)
  )
}

/** A file's own word is marked as that wherever its verdict is shown, and is never green. */
export function asClaim(account: Account): Account {
  return {
    ...account,
    verdict: account.verdict === 'holds' ? 'unknown' : account.verdict,
    title: inEachLanguage((language) => fill(TEXTS[language].claimed, { title: account.title[language] })),
  }
}

/** For a file that has no account of its own, and that no checker can judge. */
export function blankAccount({ source, variant }: Job): Account {
  return {
    verdict: 'unknown',
    scenario: inEachLanguage((language) =>
      'scenarioId' in source
        ? source.scenarioId
        : 'ownCode' in source
          ? source.ownCode.title
          : TEXTS[language].aScript,
    ),
    variant: { name: inEachLanguage(() => variant), summary: inEachLanguage(() => '') },
    title: inEachLanguage((language) => TEXTS[language].noVerdict),
    detail: inEachLanguage((language) => TEXTS[language].whyNoVerdict),
    metrics: [],
    story: [],
    annotations: [],
  }
}

function judgementOf(account: Account, { data: { endUs } }: Trace): Judgement {
  const { verdict, violation, stalled, metrics, story, annotations } = account
  const within = (atUs: number): number => Math.max(0, Math.min(endUs, atUs))
  const violations = verdict === 'violated' && violation ? [violation] : []
  return {
    verdict,
    violations: violations.map(({ atUs, events }) => ({ kind: '', atUs: within(atUs), events, values: {} })),
    madeProgress: !stalled,
    reachedLimit: false,
    hadSplitElection: false,
    metrics: Object.fromEntries(metrics.map(({ name, value }) => [name, value])),
    story: story
      .map(({ atUs, events, words }) => ({ key: '', values: words, atUs: within(atUs), events }))
      .sort((one, other) => one.atUs - other.atUs),
    annotations: annotations.map(({ words, ...note }) => ({ ...note, values: words })),
  }
}

/** As much of a scenario as the panels ask for. It is never run or judged. */
function standInFor({ source, variant }: Job, account: Account, judgement: Judgement): Scenario {
  const { initialValue } = account
  const database =
    initialValue === undefined ? undefined : { connections: 0, queryMs: 0, queueTimeoutMs: 0, initialValue }
  const plan: Plan = { topology: singleNode(), clients: {}, limitMs: 0, database }
  const textIn = (language: Language): ScenarioText => ({
    title: account.scenario[language],
    summary: '',
    invariant: '',
    variants: {},
    params: {},
    metrics: Object.fromEntries(account.metrics.map(({ name, label }) => [name, label[language]])),
    phrases: {},
  })
  return {
    id: 'scenarioId' in source ? source.scenarioId : 'script',
    related: [],
    params: {},
    variants: { [variant]: { plan: () => plan } },
    check: () => {
      throw new Error('A stored account has no checker')
    },
    madeProgress: () => judgement.madeProgress,
    metrics: () => judgement.metrics,
    story: () => [...judgement.story],
    picture: { kind: 'timeline' },
    validation: { level: 'statistical' },
    text: { en: textIn('en'), zh: textIn('zh') },
  }
}

/** A stored run to draw from an account alone. Its sentences are text, and never templates. */
export function retell(job: Job, trace: Trace, account: Account, language: Language): RunView {
  const judgement = judgementOf(account, trace)
  const { variant, seed, params } = job
  const faults = job.faults.flatMap((text) => parseFault(text) ?? [])
  return {
    setup: {
      source: job.source,
      scenario: standInFor(job, account, judgement),
      variant,
      seed,
      params,
      faults,
    },
    trace,
    judgement,
    narrator: {
      nameOf: namerOf(job, language),
      say: ({ values }: Phrase) => (values as Wording)[language],
      title: account.title[language],
      detail: account.detail[language],
      stalled: account.stalled?.[language],
      summary: '',
      invariant: '',
      variant: {
        name: account.variant.name[language],
        summary: account.variant.summary[language],
        caveat: '',
      },
    },
  }
}

/** Under today's scenario where that can show it, and otherwise from an account alone. */
function viewOf(opened: OpenedRun, showsClaim: boolean, language: Language): RunView {
  const { job, trace, setup, today, claim } = opened
  if (claim && showsClaim) return retell(job, trace, asClaim(claim), language)
  if (!setup || !today) return retell(job, trace, today?.account ?? blankAccount(job), language)
  // As in the playground, a script tells its own story.
  const judgement = 'script' in job.source ? { ...today.judgement, story: [] } : today.judgement
  return { setup, trace, judgement, narrator: narrate(setup, judgement, language) }
}

/** Whose verdict a stored run is shown with. */
export interface Judging {
  /** The file has an account of its own, which today's checkers do not bear out. */
  readonly isDisputed: boolean
  readonly showsClaim: boolean
  readonly onSwitch: () => void
}

export function useStoredRun(opened: OpenedRun): Judging & { run: RunView } {
  const language = useContext(LanguageContext)
  const { claim } = opened
  const isDisputed = claim !== undefined && !(opened.today && isBorneOut(claim, opened.today.account))
  const [choice, setChoice] = useState<{ opened: OpenedRun; showsClaim: boolean }>()
  const showsClaim = choice?.opened === opened ? choice.showsClaim : isDisputed
  const run = useMemo(() => viewOf(opened, showsClaim, language), [opened, showsClaim, language])
  return { run, isDisputed, showsClaim, onSwitch: () => setChoice({ opened, showsClaim: !showsClaim }) }
}
