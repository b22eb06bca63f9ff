import { connect } from 'node:net'
import { LOOPBACK } from './loopback.ts'

// Redis reads this much from a connection in one turn of its event loop.
const READ_BYTES = 16 * 1024
const SILENT_ROUNDS = 2

/** Over all the connections of a run's clients. `sentBytes` counts from the last time that all was quiet. */
export interface Traffic {
  sentBytes: number
  arrivals: number
}

/**
 * Connects and hangs up. Redis accepts in one turn of its event loop, and closes its end in a later one, after it has
 * written its replies. No command is sent, so no reply, count of commands or list of clients shows it.
 */
function turnOf(port: number): Promise<void> {
  return new Promise((resolve) => {
    connect({ host: LOOPBACK, port })
      .on('error', () => {})
      .on('close', () => resolve())
      .resume()
      .end()
  })
}

/** Until the servers have had the turns to read all that was sent, and then some turns in which they sent nothing. */
export async function untilQuiet(ports: () => Promise<number[]>, traffic: Traffic): Promise<void> {
  let readsLeft = Math.floor(traffic.sentBytes / READ_BYTES)
  traffic.sentBytes = 0
  for (let silent = 0; silent < SILENT_ROUNDS;) {
    const { arrivals } = traffic
    await Promise.all((await ports()).map(turnOf))
    silent = readsLeft-- <= 0 && traffic.arrivals === arrivals ? silent + 1 : 0
  }
}
