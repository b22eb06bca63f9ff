import { needs, type Ruling, type Violation } from '../../../scenario/checkers/ruling.ts'
import type { Beat, Run, Scenario, ScenarioText } from '../../../scenario/scenario.ts'
import { parseScript } from '../../../scenario/script/parser/parse.ts'
import { EXPECT, itemsOf, scriptFacts, scriptReplies } from '../../../scenario/script/replies.ts'
import { messagesOf, scriptScenario } from '../../../scenario/script/scenario.ts'
import { sharedEn } from '../../../scenario/story/text.en.ts'
import { sharedZh } from '../../../scenario/story/text.zh.ts'
import type { Language, Values } from '../../../scenario/text/phrase.ts'
import type { Trace } from '../../../trace/trace.ts'

export interface RecipeText extends Pick<ScenarioText, 'title' | 'summary' | 'invariant'> {
  readonly approach: string
  readonly caveat: string
  /**
   * By the label of the line at which each is told. It may use the reply of any label so far: `{top}` is all of it,
   * `{top_1}` its first item, and `{topCount}` the number of items.
   */
  readonly beats: Readonly<Record<string, string>>
}

/** The scenarios to read next, for each folder beside this file. */
const RELATED: Readonly<Record<string, readonly string[]>> = {
  'hash-or-json': ['shopping-cart', 'serializer', 'counter'],
  'latest-items': ['time-range', 'leaderboard', 'message-queue'],
  leaderboard: ['time-range', 'counter', 'latest-items'],
  'likes-follows': ['unique-visitors', 'leaderboard', 'cluster-slots'],
  nearby: ['leaderboard', 'time-range', 'slow-command'],
  'pubsub-patterns': ['message-queue', 'lock-contention', 'invalidation-lost'],
  'session-token': ['sms-code', 'expiry', 'shopping-cart'],
  'shopping-cart': ['hash-or-json', 'session-token', 'oversell'],
  'sign-in-bitmap': ['unique-visitors', 'bloom-false-positive', 'counter'],
  'sms-code': ['session-token', 'rate-limit', 'idempotency'],
  'time-range': ['delay-queue', 'rate-limit', 'leaderboard'],
}

// In a script, every command has an `@expect`. One that ends in `# word` has that label, which readers do not see.
const SCRIPTS = import.meta.glob<string>('./*/script.redis', { query: '?raw', import: 'default' })
const TEXTS_EN = import.meta.glob<RecipeText>('./*/text.en.ts', { import: 'en' })
const TEXTS_ZH = import.meta.glob<RecipeText>('./*/text.zh.ts', { import: 'zh' })

const LABEL = / # (\w+)$/

const COMMON = {
  en: {
    unfair:
      'A recipe shows what its commands do on a server that stays up. On one that dies, any command fails.',
    'unknown.title': sharedEn['unknown.title'],
    delayed:
      'A lag or a pause held the script up, and line {line} is written for one that runs on time. Remove that fault.',
  },
  zh: {
    unfair: '这个示例展示的是命令在正常服务器上的行为。服务器宕机时，任何命令都会失败。',
    'unknown.title': sharedZh['unknown.title'],
    delayed: '延迟或暂停拖慢了脚本，而第 {line} 行的前提是脚本按时执行。请去掉这个故障。',
  },
}

function valuesOf(label: string, reply: string): Values {
  const items = itemsOf(reply)
  return {
    [label]: items.join(', '),
    [`${label}Count`]: items.length,
    ...Object.fromEntries(items.map((item, index) => [`${label}_${index + 1}`, item])),
  }
}

/** The expected replies are those of lines that run on time: after a delay, a `TTL` of 1799 for 1800 is no fault. */
function unlessDelayed(trace: Trace, ruling: Ruling): Ruling {
  const [failure] = ruling.violations
  const kinds = trace
    .all('fault')
    .flatMap(({ atUs, detail }) => (failure && atUs <= failure.atUs ? [detail.kind] : []))
  const isDelayed = kinds.some((kind) => kind === 'lag' || kind === 'pause')
  if (!isDelayed || kinds.some((kind) => kind === 'crash' || kind === 'power-cut')) return ruling
  return { violations: [], evidence: [needs(false, 'delayed', failure!.values)] }
}

/** A beat takes the lines before it for granted, so the story ends at the first reply that is not as expected. */
function story(
  trace: Trace,
  [failure]: readonly Violation[],
  lines: readonly string[],
  told: RecipeText['beats'],
): Beat[] {
  const messages = messagesOf(trace)
  const failedLine = scriptFacts(trace, EXPECT).find(({ isMet }) => !isMet)?.commandLine ?? Infinity
  const beats: Beat[] = []
  let values: Values = {}
  for (const { line, text, atUs, isPush } of scriptReplies(trace)) {
    const label = LABEL.exec(lines[line - 1]!)?.[1]
    if (label === undefined || isPush || line >= failedLine) continue
    values = { ...values, ...valuesOf(label, text) }
    if (label in told) beats.push({ key: label, values, atUs, events: [messages.get(line)!] })
  }
  return failure ? [...beats, { ...failure, key: `${failure.kind}.detail` }] : beats
}

function textOf(
  base: ScenarioText,
  { approach, caveat, beats, ...own }: RecipeText,
  language: Language,
): ScenarioText {
  const { unfair, ...phrases } = COMMON[language]
  return {
    ...base,
    ...own,
    unfair,
    variants: { default: { name: base.variants.default!.name, summary: approach, caveat } },
    phrases: { ...base.phrases, ...phrases, ...beats, 'holds.title': own.invariant.replace(/[.。]$/, '') },
  }
}

/** A script of the catalogue, with a story of its own. */
export async function loadRecipe(id: string): Promise<Scenario> {
  const [labelled, en, zh] = await Promise.all([
    SCRIPTS[`./${id}/script.redis`]!(),
    TEXTS_EN[`./${id}/text.en.ts`]!(),
    TEXTS_ZH[`./${id}/text.zh.ts`]!(),
  ])
  const lines = labelled.split(/\r?\n/)
  const source = lines.map((line) => line.replace(LABEL, '')).join('\n')
  const { script, problems } = parseScript(source)
  if (problems[0]) throw new Error(`${id}, line ${problems[0].line}: ${problems[0].messageIn('en')}`)
  const base = scriptScenario(script)
  const failures = (run: Run): readonly Violation[] => base.check!(run).violations
  return {
    ...base,
    id,
    related: RELATED[id]!,
    check: (run) => unlessDelayed(run.trace, base.check!(run)),
    metrics: (run) => base.metrics({ ...run, violations: failures(run) }),
    annotations: (run) =>
      base.annotations!(run).map((mark) => (run.violations.length > 0 ? mark : { ...mark, tone: 'warning' })),
    story: (run) => story(run.trace, failures(run), lines, en.beats),
    picture: { kind: 'recipe', source },
    unfair: ['crash', 'restart:servers', 'partition:clients', 'reset:clients', 'skew:servers'],
    text: {
      en: textOf(base.text.en, en, 'en'),
      zh: textOf(base.text.zh, zh, 'zh'),
    },
  }
}
