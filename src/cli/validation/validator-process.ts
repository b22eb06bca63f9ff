import { setTimeout as sleep } from 'node:timers/promises'
import { setupOfPortable } from '../../own-code/node/portable-job.ts'
import { startWatchdog } from '../../own-code/node/watchdog.ts'
import { onInterrupted, terminate } from '../../real/processes/exit-guard.ts'
import { runOnReal } from '../../real/run.ts'
import { SetupError } from '../../real/setup-error.ts'
import { InputError } from '../../scenario/input-error.ts'
import { inEachLanguage, type Wording } from '../../scenario/text/wording.ts'
import { compactRun } from '../../saved/compact.ts'
import type { Validated } from '../../live/protocol.ts'
import { saveRealRun } from '../../saved/saved-run.ts'
import { scriptRunner } from '../../validate/validate-script.ts'
import { validate, type RealRun, type RealRunner } from '../../validate/validate.ts'
import { rehearse } from '../local-server/rehearsal.ts'
import type { ValidatorAnswer, Order, Question } from './validator.ts'

const BACK_OFF_MS = 2000

function report(message: ValidatorAnswer): void {
  // An error means that the parent is gone, and `disconnect` deals with that.
  process.send!(message, () => {})
}

async function work({ job, bundle, redis, keeps }: Order): Promise<Validated> {
  if ('ownCode' in job.source) startWatchdog((message) => report({ kind: 'runaway', message }))
  const setup = await setupOfPortable({ ...job, bundle })
  const onProgress = (elapsedMs: number): void => report({ kind: 'progress', elapsedMs })
  let stalls = 0
  const runner: RealRunner = async (plan, options) => {
    // Whatever kept the machine busy gets some time to pass.
    await sleep(stalls * BACK_OFF_MS)
    const run = await runOnReal(plan, { ...options, redis, onProgress })
    if (run.status === 'spoiled') stalls++
    return run
  }
  let compared: RealRun | undefined
  const causes: Wording[] = []
  const result = await validate(setup, scriptRunner(setup, runner), {
    onInconclusive(reason) {
      causes.push(reason)
      report({ kind: 'inconclusive', reason })
    },
    onRefused: (reason) => causes.push(reason),
    onRehearsed: (lastsMs, isStuck) => report({ kind: 'forecast', lastsMs, isStuck }),
    onCompared: (run) => (compared = run),
  })
  if (!compared || keeps === 'nothing') return { result, causes }
  const { seed } = result
  const server = { name: redis.name, version: redis.version, platform: `${process.platform} ${process.arch}` }
  const kept = keeps === 'compact' ? compactRun({ ...setup, seed }, compared) : compared
  return { result, causes, saved: saveRealRun({ ...job, seed }, server, kept) }
}

async function answer(question: Question): Promise<ValidatorAnswer> {
  if (question.kind === 'rehearse') return { kind: 'rehearsed', refusal: await rehearse(question.job) }
  return { kind: 'done', ...(await work(question.order)) }
}

function wordingOf(error: Error): Wording {
  if (error instanceof SetupError) return error.wording
  return inEachLanguage((language) =>
    error instanceof InputError ? error.messageIn(language) : (error.stack ?? String(error)),
  )
}

// Even a parent that got SIGKILL leaves no server behind. It may have gone while this file was loading.
if (!process.connected) process.exit()
onInterrupted(() => {
  // With no parent to do it, this ends whatever the servers had forked.
  if (!process.connected) process.kill(-process.pid, 'SIGKILL')
})
process.on('disconnect', () => terminate(() => process.kill(process.pid, 'SIGTERM')))
process.on('message', (question: Question) => {
  answer(question).then(report, (error: Error) => {
    const wording = wordingOf(error)
    report({ kind: 'failed', message: wording.en, wording })
  })
})
