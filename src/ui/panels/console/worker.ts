import { setupOf } from '../../../source/job.ts'
import { consoleAnswerer } from './answer.ts'
import type { ConsoleNews, ConsoleRequest } from './protocol.ts'

function report(message: ConsoleNews): void {
  postMessage(message, {})
}

const answer = consoleAnswerer(setupOf, {
  onProgress: (simulatedMs) => report({ kind: 'progress', simulatedMs }),
})

self.onmessage = ({ data }: MessageEvent<ConsoleRequest>) => {
  answer(data).then(report, (error: unknown) => report({ kind: 'failed', message: String(error) }))
}
