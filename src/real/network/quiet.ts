import { connect } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { encodeCommand } from '../../resp/codec.ts'
import type { Command } from '../../resp/reply.ts'
import { LOOPBACK } from './loopback.ts'

// Redis reads this much from a connection in one turn of its event loop.
const READ_BYTES = 16 * 1024
const SILENT_ROUNDS = 2
const DELAYED_POLL_MS = 1
const BUSY_POLL_MS = 10

export interface Traffic {
  /** By the run's clients, since the last time that all was quiet. */
  sentBytes: number
  /** Counts whatever reaches a client, and whatever a proxy takes in or passes on, but for the cluster bus. */
  arrivals: number
}

/**
 * Connects and hangs up. Redis accepts in one turn of its event loop, and closes its end in a later one, after it has
 * written its replies. No command is sent, so no reply, count of commands or list of clients shows it.
 */
export function turnOf(port: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const socket = connect({ host: LOOPBACK, port })
    const giveUp = (): void => void socket.destroy()
    signal.addEventListener('abort', giveUp)
    socket.on('close', () => {
      signal.removeEventListener('abort', giveUp)
      resolve()
    })
    socket
      .on('error', () => {})
      .resume()
      .end()
  })
}

/** Pings a node until it answers anything but BUSY, or dies. Returns the way to ping it out of turn. */
export function watchBusy(port: number, logIn: readonly Command[], onFree: () => void): () => void {
  const socket = connect({ host: LOOPBACK, port, noDelay: true })
  const request = [...logIn, ['PING']].map(encodeCommand).join('')
  const ping = (): void => {
    if (!socket.destroyed) socket.write(request, 'latin1')
  }
  const polling = setInterval(ping, BUSY_POLL_MS)
  socket
    .setEncoding('latin1')
    .on('error', () => {})
    .on('close', () => clearInterval(polling))
    .on('data', (replies: string) => {
      // Several pings may be answered together, and the last answer is the news.
      if (/-BUSY.*\r\n$/.test(replies)) return
      socket.destroy()
      onFree()
    })
  ping()
  return ping
}

/** Until the servers have had the turns to read all that was sent, and then some turns in which they sent nothing. */
export async function untilQuiet(
  traffic: Traffic,
  nextTurns: () => Promise<unknown>,
  isDelayed: () => boolean,
): Promise<void> {
  let readsLeft = Math.floor(traffic.sentBytes / READ_BYTES)
  traffic.sentBytes = 0
  for (let silent = 0; silent < SILENT_ROUNDS;) {
    const { arrivals } = traffic
    while (isDelayed()) await sleep(DELAYED_POLL_MS)
    await nextTurns()
    silent = readsLeft-- <= 0 && traffic.arrivals === arrivals ? silent + 1 : 0
  }
}
