import type { Command } from 'commander'
import { OPENED_RUN_ADDRESS } from '../live/protocol.ts'
import { runJsonOf } from '../saved/run-limits.ts'
import { saveModelRun, withAccount } from '../saved/saved-run.ts'
import { isUsersOwn, type Setup } from '../scenario/setup.ts'
import { jobOf } from '../source/job.ts'
import type { TraceData } from '../trace/trace.ts'
import { printable } from './output.ts'
import { startSite } from './serve.ts'
import { placesFor, writeRun } from './validation/save-run.ts'

export interface ShowFlags {
  readonly save?: string
  readonly open?: boolean
}

export function withShowing(command: Command): Command {
  return command
    .option('--save <path>', 'save the run as JSON that the page opens')
    .option('--open', 'show the run in the browser, until Ctrl-C')
}

async function openInBrowser(runJson: Uint8Array): Promise<void> {
  const address = (await startSite({ port: '0' }, runJson)) + OPENED_RUN_ADDRESS
  console.error(`The run is at ${address}\nPress Ctrl-C to stop.`)
  // With no browser, the printed address still serves.
  await import('open').then(({ default: open }) => open(address)).catch(() => {})
}

/**
 * Refuses now a `--save` that would fail after the work, and gives what saves and opens a run. That is undefined if
 * neither is asked for. It prints to standard error only, which leaves `--json` whole.
 */
export function prepareShowing(
  chosen: Setup,
  word: string | undefined,
  { save, open }: ShowFlags,
): ((setup: Setup, trace: TraceData) => Promise<void>) | undefined {
  if (save === undefined && !open) return undefined
  const [file] = save === undefined ? [] : placesFor(save, [chosen], isUsersOwn(chosen) ? word : undefined)
  return async (setup, trace) => {
    const saved = await withAccount(saveModelRun(jobOf(setup), trace))
    if (file !== undefined) {
      writeRun(file, saved)
      console.error(`Saved the run to ${printable(file)}`)
    }
    if (open) await openInBrowser(runJsonOf(saved))
  }
}
