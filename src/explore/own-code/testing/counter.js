// A counter with a client of its own, which is quick to run. It sends a command again when the connection fails.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { connect } from 'node:net'
import { defineScenario, single } from 'faultline'

async function send({ servers, sleep, params }, command) {
  for (let tries = 1; ; tries++) {
    const socket = connect(servers.master)
    try {
      socket.write(`${command}\r\n`)
      return String((await once(socket, 'data'))[0])
    } catch {
      if (tries === params.tries) throw new Error(`gave up after ${tries} tries`)
      await sleep(100)
    } finally {
      socket.destroy()
    }
  }
}

export default defineScenario({
  topology: single(),
  params: { tries: 10, expected: 3 },
  clients: {
    async A(context) {
      for (let count = 0; count < 3; count++) await send(context, 'INCR likes')
    },
  },
  async verify(context) {
    assert.equal(await send(context, 'INCRBY likes 0'), `:${context.params.expected}\r\n`)
  },
})
