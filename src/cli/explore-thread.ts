import { parentPort, workerData } from 'node:worker_threads'
import { loadScenario } from '../catalogue/index.ts'
import { perform, type Task } from '../explore/task.ts'
import { setupOf, type Job } from '../validate/job.ts'

const setup = await setupOf(workerData as Job, loadScenario)

// A task that fails ends the thread, and the parent hears of that as an error.
parentPort!.on(
  'message',
  (task: Task) => void perform(setup, task).then((answer) => parentPort!.postMessage(answer)),
)
