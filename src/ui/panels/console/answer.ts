import { openConsole, type ModelConsole } from '../../../model/console.ts'
import type { Progress } from '../../../model/run.ts'
import { laterRedisNote } from '../../../scenario/later-redis/origin.ts'
import { planOf, type Setup } from '../../../scenario/setup.ts'
import { inEachLanguage } from '../../../scenario/text/wording.ts'
import { notesOnConfigSet } from '../../../source/config/notes.ts'
import type { Job } from '../../../source/job.ts'
import { print } from './print.ts'
import type { ConsoleNews, ConsoleRequest } from './protocol.ts'

/** Replays a run up to the moment that the first request names, and answers commands there. */
export function consoleAnswerer(
  setupOf: (job: Job) => Promise<Setup>,
  progress: Progress,
): (request: ConsoleRequest) => Promise<ConsoleNews> {
  let opened: ModelConsole | undefined
  return async ({ moment, node, command }) => {
    if (moment) {
      const setup = await setupOf(moment.job)
      opened = await openConsole(planOf(setup), { seed: setup.seed, ...progress }, moment.atUs)
    }
    const { replies, ...rest } = opened!.send(node, command)
    const printed = print(command, replies)
    const note = inEachLanguage(
      (language) =>
        laterRedisNote(command, printed.text, language) ?? notesOnConfigSet(command, language).join(' '),
    )
    return { kind: 'answer', printed: { ...rest, ...printed, note } }
  }
}
