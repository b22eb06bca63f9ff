import { parentPort, workerData } from 'node:worker_threads'
import { performOnCode, type CodeTask } from '../explore/own-code/task.ts'
import { perform, type SearchTask } from '../explore/task.ts'
import { setupOfPortable, type PortableJob } from '../own-code/node/portable-job.ts'
import { joinWatchdog } from '../own-code/node/watchdog.ts'

joinWatchdog()
const setup = await setupOfPortable(workerData as PortableJob)
const answerTo = (task: unknown): Promise<unknown> =>
  'ownCode' in setup.source ? performOnCode(setup, task as CodeTask) : perform(setup, task as SearchTask)

// A task that fails ends the thread, and the parent hears of that as an error.
parentPort!.on('message', (task) => void answerTo(task).then((answer) => parentPort!.postMessage(answer)))
