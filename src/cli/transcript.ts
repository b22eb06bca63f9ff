import { amountMsOf, type Fault } from '../faults/fault.ts'
import { namesIn } from '../faults/fault-state.ts'
import type { Judgement } from '../scenario/judge.ts'
import type { Narrator } from '../scenario/narrate.ts'
import { AWAITED, SAID, scriptFacts, scriptReplies, SENT, UNANSWERED } from '../scenario/script/replies.ts'
import { DEFAULT_CLIENT, type SkippedLine, type Step } from '../scenario/script/script.ts'
import { formatMs } from '../scenario/text/phrase.ts'
import type { Trace } from '../trace/trace.ts'

function directiveOf(fault: Fault): string {
  const amountMs = amountMsOf(fault)
  return [`@${fault.kind}`, ...namesIn(fault), ...(amountMs === undefined ? [] : [`${amountMs}ms`])].join(' ')
}

/** A script's run as a session at redis-cli would look, with the number of each line. */
export function transcript(
  steps: readonly Step[],
  skipped: readonly (SkippedLine & { readonly reason: string })[],
  notes: readonly { readonly line: number; readonly text: string }[],
  trace: Trace,
  judgement: Judgement,
  narrator: Narrator,
): string[] {
  const width = String(Math.max(steps.at(-1)?.line ?? 0, skipped.at(-1)?.line ?? 0)).length
  const indent = ' '.repeat(width + 2)
  const entries: [line: number, text: string][] = []
  const addLine = (line: number, text: string): void => {
    entries.push([line, `${String(line).padStart(width)}  ${text}`])
  }
  for (const { line, text, reason } of skipped) addLine(line, `(${reason}) ${text}`)
  const commands = new Map(steps.flatMap((step) => (step.kind === 'command' ? [[step.line, step]] : [])))
  const sent = scriptFacts(trace, SENT)
  let times = 0
  sent.forEach(({ line, client, text }, index) => {
    times++
    if (sent[index + 1]?.line === line) return
    const { db } = commands.get(line)!
    const prompt = `${client === DEFAULT_CLIENT ? '' : client}${db ? `[${db}]` : ''}>`
    addLine(line, `${prompt} ${times > 1 ? `${times} ` : ''}${text}`)
    times = 0
  })
  const stoppedLine = Number(judgement.violations.at(-1)?.values.stoppedLine ?? Infinity)
  for (const step of steps.filter(({ line }) => line < stoppedLine)) {
    if (step.kind === 'sleep') addLine(step.line, `@sleep ${formatMs(step.ms)}`)
    if (step.kind === 'fault') addLine(step.line, directiveOf(step.fault))
    if (step.kind === 'await') addLine(step.line, `@await ${step.what}`)
    if (step.kind === 'configure')
      addLine(step.line, `@config ${step.node} ${step.name} ${step.value || '""'}`)
  }
  for (const { line, text } of scriptFacts(trace, SAID)) addLine(line, `@say ${text}`)
  for (const { line, node, waitedMs } of scriptFacts(trace, AWAITED)) {
    const outcome = [node, formatMs(waitedMs)].filter(Boolean).join(', ')
    entries.push([line, `${indent}(${outcome})`])
  }
  for (const { line, causeLine, client, text, isPush } of scriptReplies(trace)) {
    const origin = isPush || line !== causeLine ? `[${client}, line ${line}]\n` : ''
    entries.push([causeLine, indent + (origin + text).replace(/\r?\n/g, `\n${indent}`)])
  }
  for (const { line, text } of notes) entries.push([line, `${indent}(${text})`])
  const { say } = narrator
  const { violations } = judgement
  return [
    ...entries.sort(([one], [other]) => one - other).map(([, text]) => text),
    '',
    ...scriptFacts(trace, UNANSWERED).map(({ line }) =>
      say({ key: 'unanswered', values: { line: String(line) } }),
    ),
    `${judgement.verdict.toUpperCase()}: ${narrator.title}`,
    ...(violations.length === 0 ? [narrator.detail] : []),
    ...violations.map(({ kind, values }) => say({ key: `${kind}.detail`, values })),
  ]
}
