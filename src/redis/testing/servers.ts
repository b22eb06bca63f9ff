import { parseInfo } from '../../resp/info.ts'
import { Network } from '../../sim/network.ts'
import { gistOfCommand } from '../../trace/gist.ts'
import { Trace } from '../../trace/trace.ts'
import { startRedisNode } from '../node.ts'

export class NoReplyError extends Error {
  constructor(server, lastCommand) {
    super(`${server} sent no reply in time. The last command to it was ${JSON.stringify(lastCommand)}`)
  }
}

/** `redis1` and its replicas on a simulated network, in sync, with a way to talk to them. */
export function startServers({
  replicas = 0,
  config = {},
  lua,
  seed = 1,
  startUnixMs,
  follows,
  fsyncMs,
} = {}) {
  const names = Array.from({ length: replicas + 1 }, (_, index) => `redis${index + 1}`)
  const lanes = [
    { name: 'client', kind: 'client' },
    ...names.map((name) => ({ name, kind: 'redis' })),
    { name: 'reader', kind: 'client' },
  ]
  const network = new Network({ seed, lanes, startUnixMs })
  const { scheduler } = network
  for (const name of ['client', 'reader']) network.add(name).start()
  for (const name of names) {
    const replicaOf = name === 'redis1' ? undefined : 'redis1'
    const options = {
      replicaOf,
      lua,
      follows,
      fsyncMs,
      config: { 'repl-diskless-sync-delay': '0', ...config },
    }
    network.add(name, (host) => startRedisNode(host, options)).start()
  }

  const sleep = (ms) => scheduler.runUntil(scheduler.nowUs + ms * 1000)

  function connect(name = 'redis1', from = 'client') {
    const replies = []
    const socket = network
      .host(from)
      .connect(name, { onMessage: (reply) => replies.push(reply), onClose() {} })
    let lastCommand = []
    /** A string is split at its spaces. */
    function send(command) {
      lastCommand = typeof command === 'string' ? command.split(' ') : command
      socket.send(lastCommand, 'command', gistOfCommand(lastCommand))
    }
    function read() {
      const giveUpUs = scheduler.nowUs + 60e6
      while (replies.length === 0 && scheduler.nowUs < giveUpUs && scheduler.runNext());
      if (replies.length === 0) throw new NoReplyError(name, lastCommand)
      return replies.shift()
    }
    function call(command) {
      send(command)
      return read()
    }
    return { socket, replies, send, read, call, close: () => socket.close() }
  }

  /** One command on a connection of its own. */
  function ask(name, command) {
    const { call, socket } = connect(name)
    const reply = call(command)
    socket.close()
    return reply
  }

  sleep(10)
  return {
    network,
    sleep,
    connect,
    ask,
    trace: () => new Trace(network.recorder.finish()),
    info: (name) => Object.fromEntries(parseInfo(ask(name, 'INFO'))),
    inject: (fault) => network.inject(fault),
  }
}
