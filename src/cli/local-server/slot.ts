import { setTimeout as sleep } from 'node:timers/promises'
import { Refused } from './refused.ts'

// A cancel and the next request travel on two connections, so either may come first.
const CANCEL_GRACE_MS = 250

/** One run at a time. */
export class Slot {
  private holder: { readonly signal: AbortSignal; readonly released: Promise<unknown> } | undefined

  /** Waits for a holder whose `signal` says that it is only cleaning up. Any other makes this a refusal. */
  async hold(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
    while (this.holder) {
      const { holder } = this
      if (!holder.signal.aborted) await sleep(CANCEL_GRACE_MS)
      if (this.holder === holder && !holder.signal.aborted)
        throw new Refused({ code: 'busy', message: 'Another run is under way. Wait for it, or cancel it.' })
      await holder.released
    }
    if (signal.aborted) return
    const working = work().finally(() => (this.holder = undefined))
    this.holder = { signal, released: Promise.allSettled([working]) }
    await working
  }
}
