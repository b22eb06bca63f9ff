import { AsyncLocalStorage } from 'node:async_hooks'
import net from 'node:net'

// Each runs on real Node and in a simulation, and must log the same in both. `up` is a server that knows PING and QUIT,
// and resets a connection that sends BLPOP. Nothing listens at `down`.

const PING = 'PING\r\n'
const EVENTS = ['lookup', 'connectionAttempt', 'connect', 'ready', 'timeout', 'end', 'finish']

function describeError(error) {
  if (!error) return 'no error'
  const { name, message, code, errno, syscall, address, port } = error
  return [
    name,
    message.replace(`${address}:${port}`, 'ADDRESS'),
    code,
    typeof errno,
    syscall,
    typeof port,
  ].join()
}

function stateOf(socket) {
  const { connecting, pending, readyState, destroyed, bytesRead, bytesWritten, remoteFamily } = socket
  const addresses = [socket.remoteAddress, socket.remotePort].map((each) => typeof each)
  return [connecting, pending, readyState, destroyed, bytesRead, bytesWritten, remoteFamily, addresses].join()
}

/** Logs every event with the socket's state, until it closes. */
function watch(socket, log, { reads = true } = {}) {
  log(`made ${stateOf(socket)}`)
  for (const event of EVENTS) socket.on(event, () => log(`${event} ${stateOf(socket)}`))
  if (reads) socket.on('data', (data) => log(`data ${JSON.stringify(String(data))} ${stateOf(socket)}`))
  socket.on('error', (error) => log(`error ${describeError(error)} ${stateOf(socket)}`))
  return new Promise((resolve) =>
    socket.once('close', (hadError) => resolve(log(`close ${hadError} ${stateOf(socket)}`))),
  )
}

const write = (socket, text, log) =>
  log(`write ${socket.write(text, (error) => log(`written ${describeError(error)}`))}`)

/** Connects, watches, and does `act` at once. */
const withSocket =
  (act, options = {}) =>
  ({ up, log }) => {
    const socket = net.connect({ ...up, family: 4, ...options })
    const closed = watch(socket, log)
    act(socket, log)
    return closed
  }
const onceConnected = (act, options) =>
  withSocket((socket, log) => socket.on('connect', () => act(socket, log)), options)

export const PROGRAMS = {
  early: withSocket((socket, log) => {
    write(socket, PING, log)
    socket.end()
  }),
  quit: onceConnected((socket, log) => {
    write(socket, 'QUIT\r\n', log)
    socket.on('close', () => write(socket, PING, log))
  }),
  halfOpen: onceConnected((socket) => socket.on('end', () => socket.end()).write('QUIT\r\n'), {
    allowHalfOpen: true,
  }),
  afterEnd: onceConnected((socket, log) => write(socket.end(), PING, log)),
  afterFin: onceConnected((socket, log) =>
    socket.on('finish', () => write(socket, PING, log)).write('QUIT\r\n'),
  ),
  reset: onceConnected((socket) => socket.write('BLPOP list 0\r\n')),
  givenUp: withSocket(
    (socket, log) => {
      write(socket, PING, log)
      socket.destroy()
    },
    { family: undefined },
  ),
  destroyed: onceConnected((socket, log) => {
    socket.destroy(new Error('Mine'))
    setImmediate(() => log('immediate'))
    void Promise.resolve().then(() => log('promise'))
  }),
  soon: onceConnected((socket) => socket.destroySoon()),
  aborts: withSocket((socket) => socket.resetAndDestroy()),
  corked: onceConnected((socket, log) => {
    socket.cork()
    for (const piece of ['PI', Buffer.from('NG'), new Uint8Array([13, 10])]) write(socket, piece, log)
    log(`held ${socket.writableLength} ${socket.bufferSize} ${typeof socket.localPort}`)
    socket.once('data', () => socket.destroy()).uncork()
  }),
  idle: withSocket((socket) => socket.on('timeout', () => socket.end()).write(PING), { timeout: 300 }),
  notIdle: onceConnected((socket) => {
    socket.setNoDelay().setKeepAlive(true, 1).ref().setTimeout(5).setTimeout(0)
    setTimeout(() => socket.destroy(), 20)
  }),
  refused({ down, log }) {
    const socket = net.connect({ ...down, family: 4 })
    write(socket, PING, log)
    return watch(socket, log)
  },
  async again({ up, down, log }) {
    const socket = new net.Socket()
    const closed = watch(socket, log)
    socket.connect({ ...down, family: 4 })
    await closed
    socket.connect({ ...up, family: 4 }, () => socket.end(PING))
    await new Promise((resolve) => socket.once('close', resolve))
  },
  async forms({ up, log }) {
    for (const args of [[up.port, up.host], [String(up.port), up.host], [up.port], [{ port: up.port }]]) {
      const socket = await new Promise((resolve) => {
        const made = net.createConnection(...args, () => resolve(made))
      })
      log(
        `${socket.remotePort === up.port} ${socket instanceof net.Socket} ${net.isIP(socket.remoteAddress)}`,
      )
      socket.destroy()
    }
    for (const args of [[{}], [{ port: 70_000 }], [{ port: 'x' }], [{ port: null }], [{ port: 1.5 }]]) {
      try {
        net.connect(...args)
      } catch ({ name, code }) {
        log(`${name} ${code}`)
      }
    }
  },
  unconnected({ log }) {
    const socket = new net.Socket()
    write(socket, PING, log)
    return watch(socket, log)
  },
  signal({ up, log }) {
    const controller = new AbortController()
    return watch(
      net.connect({ ...up, family: 4, signal: controller.signal }, () => controller.abort()),
      log,
    )
  },
  lookupFails: withSocket(() => {}, {
    host: 'redis.invalid',
    lookup: (_, __, done) =>
      setImmediate(() => done(Object.assign(new Error('None'), { code: 'ENOTFOUND' }))),
  }),
  paused({ up, log }) {
    const socket = net.connect({ ...up, family: 4 }).setEncoding('utf8')
    const closed = watch(socket, log)
    socket.pause().end(PING, () => socket.once('readable', () => setTimeout(() => socket.resume(), 200)))
    return closed
  },
  ownBuffer({ up, log }) {
    const callback = (length, buffer) => log(buffer.toString('latin1', 0, length))
    const socket = net.connect({ ...up, onread: { buffer: Buffer.alloc(4), callback } }).end(PING)
    return new Promise((resolve) => socket.on('close', resolve))
  },
  context({ up, log }) {
    const storage = new AsyncLocalStorage()
    const socket = storage.run('connected', () => net.connect(up))
    for (const event of ['connect', 'data', 'end'])
      socket.on(event, () => log(`${event} ${String(storage.getStore())}`))
    socket.on('connect', () =>
      storage.run('wrote', () =>
        socket.write('QUIT\r\n', () => log(`written ${String(storage.getStore())}`)),
      ),
    )
    return new Promise((resolve) => socket.on('close', () => resolve(storage.disable())))
  },
}
