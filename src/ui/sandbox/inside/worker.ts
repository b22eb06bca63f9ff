import { performOnCode } from '../../../explore/own-code/task.ts'
import { runOnModel } from '../../../model/run.ts'
import type { Place } from '../../../own-code/code.ts'
import type { OwnSource } from '../../../own-code/own-source.ts'
import { loadProgramWith } from '../../../own-code/portable/portable-code.ts'
import { InputError } from '../../../scenario/input-error.ts'
import type { Scenario } from '../../../scenario/scenario.ts'
import { planOf, resolveSetup, type Setup } from '../../../scenario/setup.ts'
import type { Job } from '../../../source/job.ts'
import { packTrace } from '../../../trace/packed.ts'
import { consoleAnswerer } from '../../panels/console/answer.ts'
import type { Opening, Question, Report } from '../protocol.ts'
import { removeGlobals } from './globals.ts'
import { Watch } from './watch.ts'

const EVENTS_PER_CLOCK_READ = 256
const MOST_MESSAGE_LETTERS = 2000

function failureOf(error: unknown): object {
  if (!(error instanceof InputError)) return { message: String(error).slice(0, MOST_MESSAGE_LETTERS) }
  return { key: error.key, values: error.values, line: (error as { place?: Place }).place?.line }
}

function serve({ text, libraries }: Opening, report: (report: Report) => void): (question: Question) => void {
  const watch = new Watch(report)
  const progress = {
    onProgress: (simulatedMs: number) => watch.beat(Math.max(0, simulatedMs)),
    eventsPerReport: EVENTS_PER_CLOCK_READ,
  }
  let loading: Promise<Scenario> | undefined
  const load = (): Promise<Scenario> => {
    if (!loading) watch.beginChore()
    return (loading ??= loadProgramWith((name) => libraries[name]!, text))
  }
  const setupOf = async (job: Job): Promise<Setup> => resolveSetup(await load(), job)
  const answerConsole = consoleAnswerer(setupOf, progress)

  async function answer(question: Question): Promise<unknown> {
    if (question.kind === 'describe') return ((await load()).source as OwnSource).ownCode
    if (question.kind === 'console') return answerConsole(question.request)
    const setup = await setupOf(question.job)
    if (question.kind === 'search') return performOnCode(setup, question.task, progress)
    const { trace } = await runOnModel(planOf(setup), { seed: setup.seed, ...progress })
    watch.beginChore()
    return packTrace(trace)
  }

  return (question) =>
    void answer(question)
      .then((result) => report({ kind: 'done', json: JSON.stringify(result) }))
      .catch((error: unknown) => report({ kind: 'failed', json: JSON.stringify(failureOf(error)) }))
}

// The program never sees the port. Nor can it change the prototype of a port or a message, as those globals are gone.
self.onmessage = ({ ports: [port] }) => {
  port!.onmessage = (opening: MessageEvent<Opening>) => {
    const hear = serve(opening.data, (report) => port!.postMessage(report))
    port!.onmessage = ({ data }: MessageEvent<Question>) => hear(data)
    removeGlobals()
  }
}
