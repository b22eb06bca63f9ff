import { getHeapStatistics, setFlagsFromString } from 'node:v8'
import { formatFault } from '../faults/notation.ts'
import { runOnModel } from '../model/run.ts'
import { checkRepeats, watching } from '../own-code/node/load-file.ts'
import { judge, type Judgement } from '../scenario/judge.ts'
import { skippedMsOf } from '../scenario/load.ts'
import { laterRedisNotes } from '../scenario/later-redis/origin.ts'
import { narrate } from '../scenario/narrate.ts'
import { optionsOf, shellWord } from '../scenario/replay.ts'
import { skippedEn } from '../scenario/script/parser/skipped.en.ts'
import { skippedZh } from '../scenario/script/parser/skipped.zh.ts'
import { isPastLimit, scriptFacts, scriptReplies, UNANSWERED } from '../scenario/script/replies.ts'
import type { Script } from '../scenario/script/script.ts'
import { isUsersOwn, planOf, type Setup } from '../scenario/setup.ts'
import { asTyped } from '../scenario/text/literal.ts'
import { formatMs, formatValue, type Language, type Phrase } from '../scenario/text/phrase.ts'
import { settingNotes } from '../source/config/notes.ts'
import { digestOf } from '../trace/digest.ts'
import { Trace } from '../trace/trace.ts'
import { chooseOne, UsageError, type ChoiceFlags } from './choices.ts'
import { reviewAsJson, reviewFor, tellReviews } from './config.ts'
import { print, printable, printJson, Progress, table } from './output.ts'
import { prepareShowing, type ShowFlags } from './show-run.ts'
import { transcript } from './transcript.ts'

interface RunFlags extends ChoiceFlags, ShowFlags {
  readonly json?: boolean
  readonly lang: Language
}

function replayCommand(setup: Setup): string {
  const options = optionsOf(setup).filter(([flag]) => flag !== '--variant')
  return `npx faultline run ${[setup.scenario.id, ...options.flat()].map(shellWord).join(' ')}`
}

export function report(
  setup: Setup,
  trace: Trace,
  judgement: Judgement,
  flags: RunFlags,
): Record<string, unknown> {
  const language = flags.lang
  const review = reviewFor(setup, flags)
  const narrator = narrate(setup, judgement, language)
  const say = (phrase: Phrase): string => asTyped(narrator.say(phrase))
  const isOwnCode = 'ownCode' in setup.source
  return {
    scenario: setup.scenario.id,
    variant: setup.variant,
    seed: setup.seed,
    params: setup.params,
    faults: setup.faults.map(formatFault),
    config: review && reviewAsJson(review),
    verdict: judgement.verdict,
    reason: judgement.reason && say(judgement.reason),
    violations: judgement.violations.map(({ kind, atUs, events, values }) => ({
      kind,
      message: say({ key: `${kind}.detail`, values }),
      ...(isOwnCode && { file: values.file, line: values.line }),
      atMs: atUs / 1000,
      events,
      values,
    })),
    ...(isUsersOwn(setup) && {
      story: judgement.story.map((beat) => ({ atMs: beat.atUs / 1000, text: say(beat) })),
    }),
    ...(isOwnCode && { replay: replayCommand(setup) }),
    madeProgress: judgement.madeProgress,
    reachedLimit: judgement.reachedLimit,
    hadSplitElection: judgement.hadSplitElection,
    metrics: judgement.metrics,
    events: trace.length,
    simulatedMs: trace.data.endUs / 1000,
    skippedMs: skippedMsOf(trace) || undefined,
    digest: digestOf(trace.data),
  }
}

export function tell(setup: Setup, trace: Trace, judgement: Judgement, language: Language): string[] {
  const { scenario, variant, seed } = setup
  const text = scenario.text[language]
  const narrator = narrate(setup, judgement, language)
  const seconds = (atUs: number): string => `${(atUs / 1_000_000).toFixed(3)} s`
  const isOwnCode = 'ownCode' in setup.source
  const endUs = trace.data.endUs
  const size = `${formatValue('count', trace.length)} events in ${formatMs(endUs / 1000)} of simulated time`
  return [
    ...(isOwnCode ? [text.title] : [`${text.title}: ${narrator.variant.name}`, narrator.variant.summary]),
    ...setup.faults.map((fault) => `  --fault ${formatFault(fault)}`),
    '',
    ...table(
      judgement.story.map((beat) => [seconds(beat.atUs).padStart(seconds(endUs).length), narrator.say(beat)]),
    ),
    '',
    `${judgement.verdict.toUpperCase()}: ${narrator.title}`,
    narrator.detail,
    ...(narrator.stalled === undefined ? [] : [narrator.stalled]),
    '',
    ...table(
      Object.entries(judgement.metrics).map(([name, value]) => [
        name,
        formatValue(name, value),
        text.metrics[name]!,
      ]),
    ),
    '',
    `${isOwnCode ? scenario.id : `${scenario.id} ${variant}`}, seed ${seed}: ${size}, digest ${digestOf(trace.data)}`,
  ].map((line) => printable(asTyped(line)))
}

const MOST_HEAP_SHARE = 0.9

/** Node's heap depends on the machine, so no estimate covers it, and running out of it ends in a crash dump. */
function checkHeap(): void {
  const { used_heap_size: usedBytes, heap_size_limit: limitBytes } = getHeapStatistics()
  if (usedBytes < MOST_HEAP_SHARE * limitBytes) return
  throw new UsageError(
    `The run has nearly filled Node's heap of ${Math.round(limitBytes / 1e6)} MB. Lower the number of keys or the rate ` +
      'of requests, or raise --max-old-space-size in NODE_OPTIONS.',
  )
}

export async function simulate(setup: Setup): Promise<Trace> {
  // Left to itself, V8 lets garbage reach three times what is live, which for millions of keys is gigabytes.
  setFlagsFromString('--heap-growing-percent=70')
  const progress = new Progress()
  const onProgress = (simulatedMs: number): void => {
    checkHeap()
    progress.update(`Simulated ${formatMs(simulatedMs)}`)
  }
  const { trace } = await runOnModel(planOf(setup), { seed: setup.seed, onProgress })
  progress.clear()
  return new Trace(trace)
}

function printScript(
  script: Script,
  setup: Setup,
  trace: Trace,
  judgement: Judgement,
  flags: RunFlags,
): void {
  const narrator = narrate(setup, judgement, flags.lang)
  const reasons = { en: skippedEn, zh: skippedZh }[flags.lang]
  const skipped = script.skipped.map((each) => ({ ...each, reason: reasons[each.why] }))
  const notes = [...settingNotes(script, flags.lang), ...laterRedisNotes(script.steps, trace, flags.lang)]
  if (flags.json) {
    const replies = scriptReplies(trace).map(({ line, client, text }) => ({ line, client, text }))
    const unanswered = scriptFacts(trace, UNANSWERED).map(({ line, client }) => ({ line, client }))
    printJson({ ...report(setup, trace, judgement, flags), replies, unanswered, skipped, notes })
  } else print(printable(transcript(script.steps, skipped, notes, trace, judgement, narrator).join('\n')))
}

/** False if a user's own file failed. A scenario that is violated has shown what it is there to show. */
export async function run(word: string | undefined, flags: RunFlags): Promise<boolean> {
  const setup = await chooseOne(word, flags)
  const review = reviewFor(setup, flags)
  if (review && !flags.json) print(...tellReviews([review], flags.lang))
  const show = prepareShowing(setup, word, flags)
  const trace = await watching(setup, () => simulate(setup))
  await checkRepeats(setup, trace.data)
  const judgement = judge(setup, trace)
  const { script } = planOf(setup)
  if (script && isUsersOwn(setup)) printScript(script, setup, trace, judgement, flags)
  else if (flags.json) printJson(report(setup, trace, judgement, flags))
  else print(...tell(setup, trace, judgement, flags.lang))
  if ('ownCode' in setup.source && !flags.json && judgement.verdict !== 'holds') {
    const { say } = narrate(setup, judgement, flags.lang)
    print(printable(say({ key: 'replay', values: { command: replayCommand(setup) } })))
  }
  await show?.(setup, trace.data)
  if (!isUsersOwn(setup)) return true
  const { kind, values } = judgement.violations.at(-1) ?? {}
  if (isPastLimit(kind)) {
    const { say } = narrate(setup, judgement, flags.lang)
    throw new UsageError(`${word}: ${say({ key: `${kind}.detail`, values })}`)
  }
  return 'ownCode' in setup.source ? judgement.verdict === 'holds' : judgement.verdict !== 'violated'
}
