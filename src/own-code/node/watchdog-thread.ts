import { Session } from 'node:inspector/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { BroadcastChannel, parentPort, workerData } from 'node:worker_threads'
import { CHANNEL, EXAMINE, SLOT, slotAt, type Suspicion, type Watch } from './watch-board.ts'

const POLL_MS = 50
/** Below this share of a core nothing is running but this thread, as at a debugger's breakpoint. */
const IDLE_SHARE = 0.03
/** A chain of ticks spends much of its time in Node's own code, so it can take some looks to see the user's line. */
const LOOKS = 30
/** A thread is asked about memory each time that the process has grown by this share of the limit. */
const GROWTH_SHARE = 1 / 8

const { board, turnCpuMs, memoryBytes } = workerData as Watch
let refusal: unknown
new BroadcastChannel(CHANNEL).onmessage = ({ data }) => (refusal ??= data)

/** A worker's refusal goes to the main thread by way of this one, so that no thread is interrupted as the process ends. */
function passOnRefusal(): void {
  if (!refusal) return
  parentPort!.postMessage(refusal)
  process.exit()
}

/** Calls `examine` in that thread, even in the middle of a loop. Only the inspector can do that. */
async function interrupt(threadId: number, suspicion: Suspicion): Promise<void> {
  const params = { expression: `globalThis[Symbol.for('${EXAMINE}')](${JSON.stringify(suspicion)})` }
  const session = new Session()
  session.connectToMainThread()
  if (threadId === 0) await session.post('Runtime.evaluate', params)
  else
    await new Promise((resolve) => {
      const message = JSON.stringify({ id: 1, method: 'Runtime.evaluate', params })
      session.on('NodeWorker.attachedToWorker', ({ params: { sessionId, workerInfo } }) => {
        // Only the title has the thread's id, as in `[worker 2]`.
        if (Number(/\d+/.exec(workerInfo.title)) !== threadId) return
        void session.post('NodeWorker.sendMessageToWorker', { sessionId, message })
      })
      session.on('NodeWorker.receivedMessageFromWorker', resolve)
      void session.post('NodeWorker.enable', { waitForDebuggerOnStart: false })
    })
  session.disconnect()
}

class Watched {
  private readonly slot: Int32Array
  private turn = -1
  private turnCpuMs = 0
  /** What the whole process held when this thread was last asked. */
  private askedAtBytes = memoryBytes / 2

  constructor(slot: Int32Array) {
    this.slot = slot
  }

  get isAtWork(): boolean {
    return this.slot[SLOT.isInTurn] === 1 || this.slot[SLOT.turn] !== this.turn
  }

  async look(cpuMs: number, processBytes: number): Promise<void> {
    const { slot } = this
    const turn = Atomics.load(slot, SLOT.turn)
    const isSameTurn = turn === this.turn && slot[SLOT.isInTurn] === 1
    this.turn = turn
    this.turnCpuMs = isSameTurn ? this.turnCpuMs + cpuMs : 0
    slot[SLOT.mustWeigh] = 1
    this.askedAtBytes = Math.max(memoryBytes / 2, Math.min(this.askedAtBytes, processBytes))
    if (!isSameTurn) return
    const isOverdue = this.turnCpuMs > turnCpuMs
    if (!isOverdue && processBytes < this.askedAtBytes + GROWTH_SHARE * memoryBytes) return
    this.askedAtBytes = processBytes
    // Memory cannot wait for a better moment.
    for (let left = isOverdue ? LOOKS : 1; left > 0 && turn === this.slot[SLOT.turn]; left--) {
      await interrupt(this.slot[SLOT.threadId]!, { turn, isOverdue, isLastLook: left === 1 })
      passOnRefusal()
    }
  }
}

function clocks(): { cpuMs: number; wallMs: number } {
  const { user, system } = process.cpuUsage()
  return { cpuMs: (user + system) / 1000, wallMs: performance.now() }
}

// Time is CPU time, which stands still while the process is stopped or waits for a core.
const threads: Watched[] = []
for (let before = clocks(); ;) {
  await sleep(POLL_MS)
  passOnRefusal()
  while (threads.length < Atomics.load(board, 0)) threads.push(new Watched(slotAt(board, threads.length)))
  const now = clocks()
  const cpuMs = now.cpuMs - before.cpuMs
  const wallMs = now.wallMs - before.wallMs
  before = now
  // Node 20 counts only for the whole process, so the threads that are at work share that evenly.
  const atWork = Math.max(1, threads.filter(({ isAtWork }) => isAtWork).length)
  const shareMs = cpuMs < IDLE_SHARE * POLL_MS ? 0 : Math.min(wallMs, cpuMs / atWork)
  const processBytes = process.memoryUsage.rss()
  for (const thread of threads) await thread.look(shareMs, processBytes)
}
