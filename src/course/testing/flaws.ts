import { Lexer, walkTokens } from 'marked'
import { SCENARIO_IDS } from '../../catalogue/index.ts'
import { scriptOf } from '../../scenario/setup.ts'
import { NO_EVENT } from '../../trace/events.ts'
import { runsIn, WORD_FIELDS } from '../format.ts'
import { answerTo } from '../lesson-runs.ts'
import { CODE_SPAN, HOLE } from '../make-lesson.ts'
import { PICTURE_PARTS } from '../picture-parts.ts'
import { bitTopic, keyTopic, laneTopic, messageTopics, partTopic, topicOf } from '../topics.ts'

// Each function lists what is wrong with a lesson, in words for its author.

const when = (isWrong, flaw) => (isWrong ? [flaw] : [])

function tokensOf(markdown) {
  const tokens = []
  void walkTokens(Lexer.lex(markdown), (token) => void tokens.push(token))
  return tokens
}

function wordsIn(fields) {
  return Object.entries(fields).flatMap(([name, value]) =>
    typeof value === 'string' ? when(WORD_FIELDS.includes(name), value) : wordsIn(value ?? {}),
  )
}

/** All that a piece says. */
export const textsOf = (piece) => (piece.spec ? wordsIn(piece.spec) : [piece.markdown])

/** A name with digits in it, such as redis1, CRC16 or Redis 7.0, is no number. */
const NAME = /Redis \d(\.\d)?|[A-Za-z_]+\d\w*/g
const hasNumber = (text) => /\d/.test(text.replace(HOLE, '').replace(NAME, ''))

/** A number is a hole that a run fills. In code it may also be quoted from a run. */
export function numberFlaws(written, runs) {
  let spoken
  const wasSpoken = (code) =>
    (spoken ??= [...runs.values()].flatMap(({ setup, trace }) => [
      scriptOf(setup) ?? '',
      ...Array.from(trace.ids('command').subarray(0, 2000), (id) => trace.event(id).text),
    ])).some((text) => text.includes(code))
  // What a library does is read from its source, which its row names.
  const texts = written.pieces.filter(({ kind }) => kind !== 'libraries').flatMap(textsOf)
  const flaws = [written.title, written.goal, ...texts]
    .flatMap(tokensOf)
    .flatMap(({ type, text, tokens }) => [
      ...when(type === 'text' && !tokens && hasNumber(text), `a number that no run gave: ${text}`),
      ...when(type === 'codespan' && hasNumber(text) && !wasSpoken(text), `no run has the code: ${text}`),
    ])
  const constants = runsIn(written).flatMap(({ id, spec }) => {
    const readings = Object.keys(runs.get(id).readings)
    return Object.entries(spec.values).flatMap(([name, question]) =>
      when(!readings.some((reading) => question.includes(reading)), `${id}.${name} reads nothing of its run`),
    )
  })
  return [...flaws, ...constants]
}

export function claimFlaws({ kind, id, spec }, { readings, setup }) {
  return [
    ...when(kind === 'figure' && spec.claims.length === 0, `${id} claims nothing of its run`),
    ...when(scriptOf(setup) && readings.verdict === 'violated', `${id}'s script fails`),
    ...spec.claims.flatMap((claim) =>
      when(answerTo(claim, readings) !== true, `${id} is not true to: ${claim}`),
    ),
  ]
}

const strangers = (names, known) =>
  (names ?? []).flatMap((name) => when(!known.includes(name), `"${name}" is none of ${known.join(', ')}`))

function lanesShown({ lanes }, { trace }) {
  return trace.data.lanes
    .filter(
      ({ name, kind }) =>
        !lanes || lanes.includes(name) || (kind === 'sentinel' && lanes.includes('sentinels')),
    )
    .map(({ name }) => name)
}

export function exhibitFlaws(exhibit, { trace, setup: { scenario }, judgement }) {
  const { picture } = exhibit
  const pictures = ['timeline', 'cluster', scenario.picture.kind, ...when(scenario.id === 'script', 'recipe')]
  return [
    ...strangers([picture], pictures),
    ...strangers(exhibit.lanes, ['sentinels', ...trace.data.lanes.map(({ name }) => name)]),
    ...strangers(exhibit.parts, PICTURE_PARTS[picture]),
    ...strangers(exhibit.controls, Object.keys(scenario.params)),
    ...strangers(exhibit.variants, Object.keys(scenario.variants)),
    ...strangers(exhibit.metrics, Object.keys(judgement.metrics)),
    ...when(
      exhibit.variants.length > 0 && !exhibit.variants.includes(exhibit.job.variant),
      'its own variant has no button',
    ),
  ].map((flaw) => `${exhibit.id}: ${flaw}`)
}

export function stepFlaws({ id, steps, fromUs, toUs, controls, variants }) {
  const timesUs = steps.map(({ atUs }) => atUs)
  const rises = timesUs.every((atUs, index) => index === 0 || atUs > timesUs[index - 1])
  return [
    ...when(
      !rises || !(timesUs[0] >= fromUs && timesUs.at(-1) <= toUs),
      `${id}: ${timesUs} must rise within ${fromUs} to ${toUs} µs`,
    ),
    ...when(controls.length + Math.sign(variants.length) > 2, `${id} has more than two controls`),
  ]
}

export function predictionFlaws({ id, steps, prediction: { step, options } }, { readings }) {
  const answers = options.map((option) => answerTo(option.if, readings))
  return [
    ...when(step < 0 || step === steps.length - 1, `${id} must ask after a step that is not its last`),
    ...when(options.length < 2, `${id} offers no choice`),
    ...when(answers.filter(Boolean).length !== 1, `${id} must have exactly one true option: ${answers}`),
    ...options.flatMap((option) =>
      when(
        !Object.keys(readings).some((name) => option.if.includes(name)),
        `${id}.${option.id} asks the run nothing`,
      ),
    ),
  ]
}

export function challengeFlaws({ id, spec }, start, solution) {
  const goals = Object.values(spec.goals).map((goal) => goal.if)
  const isSolved = ({ readings }) => goals.every((goal) => answerTo(goal, readings))
  const { variant, set, faults } = spec.solution
  return [
    ...when(isSolved(start), `${id} starts solved`),
    ...when(!isSolved(solution), `${id}'s solution fails: ${JSON.stringify(solution.judgement.metrics)}`),
    ...when(!goals.some((goal) => /verdict|violation/.test(goal)), `${id} is not marked by the checker`),
    ...when(
      faults.length > spec.mostFaults || spec.faults.length > 0,
      `${id} has faults that a reader cannot add`,
    ),
    ...strangers(Object.keys(set), spec.controls),
    ...strangers(variant && [variant], spec.variants),
  ]
}

function topicsOf(exhibit, run) {
  const { trace, setup } = run
  const { fromUs = 0, toUs = Infinity, picture, parts = PICTURE_PARTS[picture] } = exhibit
  const lanes = lanesShown(exhibit, run)
  if (picture === 'bloom')
    return [
      ...parts.map(partTopic),
      ...Array.from({ length: Math.min(256, setup.params.bits) }, (_, bit) => bitTopic(bit)),
    ]
  if (!['timeline', 'cluster', 'recipe'].includes(picture)) return parts.map(partTopic)
  const requests = ['command', 'query', 'replication', 'control', 'lookup']
    .flatMap((kind) => trace.all(kind))
    .filter(({ cause, atUs, endUs }) => cause === NO_EVENT && endUs >= fromUs && atUs <= toUs)
    .filter(({ lane, peer }) => lanes.includes(lane) && lanes.includes(peer))
  const keys = trace
    .all('key')
    .filter(({ lane, atUs, detail }) => lanes.includes(lane) && atUs <= toUs && detail.key)
  return [
    ...parts.map(partTopic),
    ...lanes.map(laneTopic),
    ...requests.flatMap(messageTopics),
    ...keys.map(({ detail }) => keyTopic(detail.key)),
  ]
}

const linksIn = (texts) => texts.flatMap(tokensOf).flatMap(({ type, href }) => when(type === 'link', href))

/** A sentence points at something that a figure of its section shows. */
export function pointerFlaws(sections, runs) {
  return sections.flatMap(({ heading, blocks }) => {
    const shown = new Set(blocks.flatMap((block) => (block.job ? topicsOf(block, runs.get(block.id)) : [])))
    const texts = blocks.flatMap((block) => (block.job ? wordsIn(block) : (block.markdown ?? [])))
    return linksIn(texts)
      .filter((href) => topicOf(href) && !shown.has(topicOf(href)))
      .map((href) => `no figure under "${heading}" shows ${href}`)
  })
}

export function linkFlaws(written, lessonIds) {
  const pages = [
    ...lessonIds.map((id) => `#/learn/${id}`),
    ...SCENARIO_IDS.map((id) => `#/s/${id}`),
    '#/playground',
    '#/glossary',
  ]
  return linksIn(written.pieces.flatMap(textsOf))
    .filter((href) => !topicOf(href) && !href.startsWith('https://') && !pages.includes(href.split('?')[0]))
    .map((href) => `${href} leads nowhere`)
}

const DRAWN =
  'space paragraph text escape strong em blockquote codespan code link list list_item table'.split(' ')

export function writingFlaws(written, language) {
  return written.pieces.flatMap(textsOf).flatMap((text) => {
    const prose = text
      .replace(new RegExp(CODE_SPAN, 'gs'), 'x')
      .replace(HOLE, '0')
      .replace(/\]\([^)]*\)|[[*]/g, '')
    return [
      ...tokensOf(text).flatMap(({ type, raw, tokens }) =>
        when(
          !DRAWN.includes(type) || (type === 'text' && !tokens && /\*\*|`|\]\(/.test(raw)),
          `markup that is not drawn: ${raw}`,
        ),
      ),
      ...when(
        language === 'zh' && /\p{sc=Han}[,;:?!()]|[,;?!(]\p{sc=Han}/u.test(prose),
        `half-width punctuation: ${text}`,
      ),
      ...when(
        language === 'zh' && /\p{sc=Han}[a-z\d]|[a-z\d]\p{sc=Han}/iu.test(prose),
        `no space beside Latin text: ${text}`,
      ),
      ...when(language === 'en' && /["']/.test(prose), `a straight quote: ${text}`),
    ]
  })
}
