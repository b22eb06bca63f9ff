import { groups } from 'd3-array'
import { messageOf } from '../../../scenario/input-error.ts'
import type { Verdict } from '../../../scenario/judge.ts'
import { laterRedisNotes } from '../../../scenario/later-redis/origin.ts'
import { flatten } from '../../../scenario/script/expectation.ts'
import { narrate } from '../../../scenario/narrate.ts'
import { skippedEn } from '../../../scenario/script/parser/skipped.en.ts'
import { skippedZh } from '../../../scenario/script/parser/skipped.zh.ts'
import {
  EXPECT,
  HALT,
  scriptFacts,
  scriptReplies,
  UNANSWERED,
  type ScriptReply,
} from '../../../scenario/script/replies.ts'
import { planOf } from '../../../scenario/setup.ts'
import { fill, type Language } from '../../../scenario/text/phrase.ts'
import { settingNotes } from '../../../source/config/notes.ts'
import type { FinishedRun } from '../../runs/finished-run.ts'
import { plain } from '../../text/prose.tsx'
import { hadToWait } from '../../pictures/timeline/scene/periods.ts'
import type { Note } from './editor/notes.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { MOST_RUN_MS, type Attempt } from './use-script-run.ts'

/** What an attempt has to say: beside each line, and in one sentence. */
interface ScriptAccount {
  readonly notes: readonly Note[]
  readonly summary: string
  /** `failed` is a script that did not run. */
  readonly outcome: Verdict | 'failed'
}

function notesOfLine(line: number, replies: readonly ScriptReply[], text: typeof en): Note[] {
  const notes: Note[] = []
  const own = replies.filter(({ isPush }) => !isPush)
  const pushes = replies.filter(({ isPush }) => isPush)
  if (own[0]) {
    const { atUs, sentUs } = own[0]
    const printed = own.map((reply) => reply.text).join('\n')
    notes.push({ line, text: printed, tone: own[0].isError ? 'error' : 'reply' })
    const waitedMs = (atUs - sentUs) / 1000
    if (hadToWait(own[0])) notes.push({ line, text: fill(text.waited, { waitedMs }), tone: 'aside' })
  }
  const heard = pushes.map(
    (push) => `${fill(text.pushed, { line: String(push.causeLine) })} ${flatten(push.text)}`,
  )
  return heard.length > 0 ? [...notes, { line, text: heard.join('\n'), tone: 'push' }] : notes
}

function accountOfRun({ setup, trace, judgement }: FinishedRun, language: Language): ScriptAccount {
  const text = { en, zh }[language]
  const replies = scriptReplies(trace)
  const checks = scriptFacts(trace, EXPECT)
  const reasons = { en: skippedEn, zh: skippedZh }[language]
  const script = planOf(setup).script!
  const notes: Note[] = [
    ...script.skipped.map(({ line, why }): Note => ({
      line,
      text: reasons[why],
      tone: 'skipped',
    })),
    ...groups(replies, ({ line }) => line).flatMap(([line, ofLine]) => notesOfLine(line, ofLine, text)),
    ...[...settingNotes(script, language), ...laterRedisNotes(script.steps, trace, language)].map(
      (note): Note => ({ ...note, tone: 'aside' }),
    ),
    ...scriptFacts(trace, UNANSWERED).map(({ line }): Note => ({
      line,
      text: text.unanswered,
      tone: 'aside',
    })),
    ...checks.map(({ line, isMet, actual }): Note =>
      isMet
        ? { line, text: text.met, tone: 'met' }
        : { line, text: fill(text.unmet, { actual }), tone: 'unmet' },
    ),
  ]
  const narrator = narrate(setup, judgement, language)
  const halt = scriptFacts(trace, HALT)[0]
  if (halt) {
    const { values } = judgement.violations.find(({ kind }) => kind === halt.cause)!
    const message = plain(narrator.say({ key: `${halt.cause}.detail`, values }))
    return {
      notes: [...notes, { line: halt.line, text: `✕ ${message}`, tone: 'problem' }],
      summary: `✕ ${message}`,
      outcome: 'violated',
    }
  }
  const unmet = checks.filter(({ isMet }) => !isMet)
  const summary = unmet[0]
    ? fill(text.unmetCount, { count: unmet.length, line: String(unmet[0].line) })
    : judgement.verdict === 'holds'
      ? fill(text.allMet, {
          checks: checks.length,
          count: replies.length,
          simulatedMs: trace.data.endUs / 1000,
        })
      : fill(text.unknown, { title: narrator.title, reason: plain(narrator.detail) })
  return { notes, summary, outcome: judgement.verdict }
}

export function accountOf(attempt: Attempt, language: Language): ScriptAccount {
  const text = { en, zh }[language]
  switch (attempt.kind) {
    case 'ran':
      return accountOfRun(attempt.run, language)
    case 'refused': {
      const { problems } = attempt
      const notes = problems.map((each): Note => ({
        line: each.line,
        text: `✕ ${each.messageIn(language)}`,
        tone: 'problem',
      }))
      const first = problems[0]!
      return {
        notes,
        summary: fill(text.notRun, { line: String(first.line), message: first.messageIn(language) }),
        outcome: 'failed',
      }
    }
    case 'stuck':
      return { notes: [], summary: fill(text.stuck, { limitMs: MOST_RUN_MS }), outcome: 'failed' }
    case 'failed': {
      const message = messageOf(attempt.error as Error, language)
      return { notes: [], summary: fill(text.failed, { message }), outcome: 'failed' }
    }
  }
}
