import { openConsole, type ModelConsole } from '../../../model/console.ts'
import { laterRedisNote } from '../../../scenario/later-redis/origin.ts'
import { planOf } from '../../../scenario/setup.ts'
import { inEachLanguage } from '../../../scenario/text/wording.ts'
import { notesOnConfigSet } from '../../../source/config/notes.ts'
import { setupOf } from '../../../source/job.ts'
import { print } from './print.ts'
import type { ConsoleNews, ConsoleRequest, RunMoment } from './protocol.ts'

let opened: ModelConsole | undefined

function report(message: ConsoleNews): void {
  postMessage(message, {})
}

async function replay({ job, atUs }: RunMoment): Promise<ModelConsole> {
  const setup = await setupOf(job)
  const onProgress = (simulatedMs: number): void => report({ kind: 'progress', simulatedMs })
  return openConsole(planOf(setup), { seed: setup.seed, onProgress }, atUs)
}

async function answer({ moment, node, command }: ConsoleRequest): Promise<void> {
  if (moment) opened = await replay(moment)
  const { replies, ...rest } = opened!.send(node, command)
  const printed = print(command, replies)
  const note = inEachLanguage(
    (language) =>
      laterRedisNote(command, printed.text, language) ?? notesOnConfigSet(command, language).join(' '),
  )
  report({ kind: 'answer', printed: { ...rest, ...printed, note } })
}

self.onmessage = ({ data }: MessageEvent<ConsoleRequest>) => {
  answer(data).catch((error: unknown) => report({ kind: 'failed', message: String(error) }))
}
