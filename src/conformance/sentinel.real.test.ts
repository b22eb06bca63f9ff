import { expect, test } from 'vitest'
import { ReplyMatcher } from '../validate/compare/reply-matcher.ts'
import { Deployment } from '../redis/sentinel/testing/deployment.ts'
import { startRealDeployment } from './testing/real-sentinels.ts'

/** So long that a busy machine makes nobody look down. */
const DOWN_AFTER_MS = 20_000
const PATIENCE = { timeout: 15_000, interval: 5 }

const LINES = `
  PING; PING a; PING a b; ROLE; ROLE x; GET k; SET k v; MULTI; QUIT; RESET; SELECT 0; ECHO a; sentinel|myid
  HELLO; HELLO 2 SETNAME me; HELLO 4; HELLO x; HELLO 2 what; HELLO 2 AUTH nobody x
  CLIENT; CLIENT nope; CLIENT ID; CLIENT GETNAME; CLIENT SETNAME you; CLIENT GETNAME; CLIENT SETNAME
  INFO; INFO all; INFO Sentinel; INFO sentinel server; INFO replication; PUBLISH news x
  SENTINEL; SENTINEL nope; SENTINEL MYID; SENTINEL MYID x; SENTINEL MASTERS; SENTINEL MASTER mymaster
  SENTINEL MASTER; SENTINEL MASTER x; SENTINEL REPLICAS mymaster; SENTINEL SLAVES mymaster; SENTINEL SLAVES x
  SENTINEL SENTINELS mymaster; SENTINEL SENTINELS x; SENTINEL FAILOVER x; SENTINEL CKQUORUM x
  SENTINEL GET-MASTER-ADDR-BY-NAME mymaster; SENTINEL GET-MASTER-ADDR-BY-NAME x
  SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 x 0 *; SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 1 0 *
  SENTINEL CKQUORUM mymaster; SENTINEL SET mymaster QUORUM 4; SENTINEL CKQUORUM mymaster
  SENTINEL SET mymaster quorum; SENTINEL SET x quorum 1; SENTINEL SET mymaster quorum 0
  SENTINEL SET mymaster quorum 1.5; SENTINEL SET mymaster nope 1; SENTINEL SET mymaster quorum 2 quorum
  SENTINEL SET mymaster down-after-milliseconds 30000 failover-timeout 9000 quorum -1; SENTINEL MASTERS
  SENTINEL RESET other*; UNSUBSCRIBE; PUNSUBSCRIBE a; SUBSCRIBE; SUBSCRIBE a; PSUBSCRIBE b*; PING; PING a
  ROLE; SENTINEL MYID; GET k; UNSUBSCRIBE; PUNSUBSCRIBE b*; HELLO 3; HELLO; INFO sentinel; ROLE; CLIENT SETNAME
  SENTINEL MASTERS; SENTINEL MASTER mymaster; SENTINEL REPLICAS mymaster; SENTINEL SENTINELS mymaster
  SENTINEL GET-MASTER-ADDR-BY-NAME x; UNSUBSCRIBE; SUBSCRIBE a; PING; SENTINEL MYID; HELLO 2; ROLE; UNSUBSCRIBE
  SENTINEL RESET my*`
  .trim()
  .split(/\s*[;\n]\s*/)

/** A connection to sentinel1 in each world, once it has heard from every replica. */
async function connectToBoth() {
  const deployment = new Deployment(1, { downAfterMs: DOWN_AFTER_MS })
  const replies = []
  const listener = { onMessage: (reply) => replies.push(reply), onClose() {} }
  const dial = () => {
    const socket = deployment.network.host('app').connect('sentinel1', listener)
    return (line, waitMs = 10) => {
      socket.sendUntraced(line.split(' '))
      deployment.wait(waitMs)
    }
  }
  const processes = await startRealDeployment(DOWN_AFTER_MS)
  const probe = processes.connect('sentinel1')
  const isSettled = () => {
    const text = JSON.stringify(probe.replies.slice(-3))
    for (const what of ['MASTER', 'REPLICAS', 'SENTINELS']) probe.send(`SENTINEL ${what} mymaster`)
    return probe.replies.length >= 3 && !/disconnected|"runid",""/.test(text)
  }
  await expect.poll(isSettled, { ...PATIENCE, interval: 100 }).toBe(true)
  return { model: { replies, dial }, connect: () => processes.connect('sentinel1') }
}

test('a Sentinel answers as a real one does', async () => {
  const { model, connect } = await connectToBoth()
  const [send, real, matcher] = [model.dial(), connect(), new ReplyMatcher()]
  for (const line of LINES) {
    send(line)
    real.send(line)
  }
  await expect.poll(() => real.replies.length, PATIENCE).toBe(LINES.length)
  const differences = LINES.map((line, at) => ({
    line,
    mine: model.replies[at],
    theirs: real.replies[at],
  })).filter(({ line, mine, theirs }) => !matcher.matches('A', line.split(' '), mine, theirs, 0))
  expect(differences).toEqual([])
}, 40_000)

test('a forced failover publishes the events of a real one', async () => {
  const { model, connect } = await connectToBoth()
  const [listener, operator] = [connect(), connect()]
  const [listen, operate] = [model.dial(), model.dial()]
  listen('PSUBSCRIBE *')
  listener.send('PSUBSCRIBE *')
  await expect.poll(() => listener.replies.length, PATIENCE).toBe(1)
  for (const line of ['SET mymaster failover-timeout 9000', 'FAILOVER mymaster', 'FAILOVER mymaster']) {
    operate(`SENTINEL ${line}`)
    operator.send(`SENTINEL ${line}`)
  }
  operate('PING', 8000)

  // Which replica wins is left to their run ids.
  const events = (replies) => {
    const all = replies.filter((reply) => reply[0] === 'pmessage').map((reply) => reply.slice(2).join(' '))
    const end = all.findIndex((event) => event.startsWith('+switch-master'))
    const chosen = all[end]?.split(' ')[4]
    const named = (event) => event.replace(/redis[23]/g, (name) => (name === chosen ? 'chosen' : 'other'))
    return all.slice(0, end + 1).map(named)
  }
  await expect.poll(() => events(listener.replies).length, PATIENCE).toBeGreaterThan(0)
  expect(events(model.replies)).toEqual(events(listener.replies))
  expect(model.replies.filter((reply) => !Array.isArray(reply)).slice(0, 3)).toEqual(operator.replies)
}, 40_000)
