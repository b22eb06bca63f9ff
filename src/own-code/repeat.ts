import { runOnModel } from '../model/run.ts'
import { planOf, type Setup } from '../scenario/setup.ts'
import { inEachLanguage } from '../scenario/text/wording.ts'
import { digestOf } from '../trace/digest.ts'
import { countLeading, isMessage, Trace, type TraceData } from '../trace/trace.ts'
import type { Code } from './code.ts'
import { CodeProblem, sayProblem } from './problem.ts'
import type { problemsEn } from './problems.en.ts'

const MOST_EVENT_LETTERS = 160
const NEAR_NOW_MS = 600_000

/** What an event was when it began. How it ended depends on those after it. */
function startOf(trace: Trace, id: number): string {
  if (id >= trace.length) return '–'
  const event = trace.event(id)
  const what = isMessage(event) ? `→ ${event.peer} ${event.text}` : `${event.kind} ${trace.textOf(id)}`
  return `${event.atUs / 1000} ms ${event.lane} ${what}`
}

/** The two events, cut to the part in which they differ. */
function firstDifference(one: Trace, other: Trace): { first: string; second: string } {
  const length = Math.max(one.length, other.length)
  const ids = Array.from({ length }, (_, id) => id)
  const id =
    ids.find((each) => startOf(one, each) !== startOf(other, each)) ??
    ids.find((each) => JSON.stringify(one.event(each)) !== JSON.stringify(other.event(each))) ??
    length - 1
  const [first, second] = [startOf(one, id), startOf(other, id)]
  const same = countLeading(first.length, (at) => second.startsWith(first.slice(0, at + 1)))
  const from = same > MOST_EVENT_LETTERS ? same - MOST_EVENT_LETTERS / 2 : 0
  const cut = (text: string): string =>
    `${from > 0 ? '…' : ''}${text.slice(from, same + MOST_EVENT_LETTERS / 2)}`
  return { first: cut(first), second: cut(second) }
}

function hasRealTime(text: string): boolean {
  const stamps = [...text.matchAll(/\d{4}-\d\d-\d\dT[\d:.]+Z|\d{13}|\d{10}/g)].map(([stamp]) =>
    stamp.includes('T') ? Date.parse(stamp) : Number(stamp.padEnd(13, '0')),
  )
  return stamps.some((unixMs) => Math.abs(unixMs - Date.now()) < NEAR_NOW_MS)
}

/** Runs a setup again, and throws a `CodeProblem` unless that gives `trace`, or if the code does real asynchronous work. */
export async function compareWithRerun(code: Code, setup: Setup, trace: TraceData): Promise<void> {
  const runAgain = async (): Promise<TraceData> =>
    (await code.watching(() => runOnModel(planOf(setup), { seed: setup.seed }))).trace
  const again = await runAgain()
  if (digestOf(again) === digestOf(trace)) return
  const events = firstDifference(new Trace(trace), new Trace(again))
  let suspect: keyof typeof problemsEn = 'suspect-outside'
  if (hasRealTime(events.first) && hasRealTime(events.second)) suspect = 'suspect-clock'
  else if (digestOf(await runAgain()) === digestOf(again)) suspect = 'suspect-leftover'
  const cause = inEachLanguage((language) => sayProblem(suspect, {}, language))
  throw new CodeProblem('does-not-repeat', { ...events, cause }, { file: code.path })
}
