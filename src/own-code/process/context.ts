import type { Params } from '../../scenario/scenario.ts'
import type { Fate } from '../../trace/events.ts'
import type { Context, Note } from '../definition.ts'
import { HOLD_BEGAN, HOLD_ENDED, NOTED } from '../facts.ts'
import type { ClientProcess } from './process.ts'

const MOST_TRACED_LETTERS = 2000

/** The trace keeps the start of a long value, as a string, so that it is still JSON. `verify` gets all of it. */
function shortened(json: string): string {
  return json.length > MOST_TRACED_LETTERS ? JSON.stringify(`${json.slice(0, MOST_TRACED_LETTERS)}…`) : json
}

/** A value that cannot be noted is a mistake in the test, and no failure of the code under it. */
function jsonOf(process: ClientProcess, value: unknown): string | undefined {
  try {
    return JSON.stringify(value)
  } catch (error) {
    return process.refuse('bad-note', { cause: String(error).split('\n')[0]! })
  }
}

async function hold<Result>(
  process: ClientProcess,
  name: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  if (process.state === 'down') return work()
  const { counts, world } = process.machine
  process.allowance.countRecord(name)
  let number: number
  let span: number
  const { place } = process.calls
  const end = (fate: Fate = 'lost'): void => {
    if (!process.onEnd.delete(end)) return
    world.recorder.end(span, fate)
    world.recorder.note(process.lane, HOLD_ENDED, { number })
  }
  process.act(() => {
    number = counts.holds++
    span = world.recorder.begin('span', process.lane, { name })
    world.recorder.note(process.lane, HOLD_BEGAN, { number, ...place })
    process.onEnd.add(end)
  })
  try {
    return await work()
  } finally {
    process.act(() => end('done'))
  }
}

/** What a client's function is given. `notes` is the whole run's list. */
export function contextOf(process: ClientProcess, params: Params, notes: Note[]): Context {
  const { machine } = process
  return {
    me: process.name,
    params: { ...params },
    servers: machine.servers(),
    notes,
    sleep: (ms) => new Promise((resolve) => process.after(Math.max(0, ms || 0) * 1000, resolve)),
    hold: (name, work) => hold(process, String(name), work),
    note(name, given) {
      if (process.state === 'down') return
      const json = jsonOf(process, given)
      process.allowance.countRecord(String(name) + (json ?? ''))
      const value: unknown = json === undefined ? undefined : JSON.parse(json)
      process.act(() => notes.push({ client: process.name, name, value, atMs: machine.world.nowUs() / 1000 }))
      process.note(NOTED, { label: String(name), value: json && shortened(json) })
    },
  }
}
