// Each program must print the same on Node as in the simulation, however busy the machine is.
import { AsyncLocalStorage } from 'node:async_hooks'
import crypto from 'node:crypto'
import channels from 'node:diagnostics_channel'
import dns from 'node:dns'
import { EventEmitter, once } from 'node:events'
import fs from 'node:fs'
import fsp from 'node:fs/promises'
import { createRequire } from 'node:module'
import { isIP } from 'node:net'
import { dirname } from 'node:path'
import { performance as hooked } from 'node:perf_hooks'
import { env, hrtime } from 'node:process'
import { Readable } from 'node:stream'
import { buffer, text } from 'node:stream/consumers'
import timers from 'node:timers'
import * as promised from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { isMainThread } from 'node:worker_threads'
import zlib from 'node:zlib'

const FILE = fileURLToPath(import.meta.url)
const log = (...words) => console.log(...words)
const sleep = promised.setTimeout

async function logFailure(work) {
  try {
    log('gave', await work())
  } catch (error) {
    log(error.name, error.code)
  }
}

function block(forMs) {
  for (const end = Date.now() + forMs; Date.now() < end;);
}

export const programs = {
  async order() {
    await fsp.stat(FILE)
    setTimeout(() => {
      log('first timer')
      process.nextTick(log, 'its tick')
      void Promise.resolve().then(() => log('its promise'))
    })
    setTimeout(log, 1, 'second timer')
    setImmediate(() => {
      log('first immediate')
      queueMicrotask(() => log('its microtask'))
      process.nextTick(log, 'its tick')
    })
    setImmediate(log, 'second immediate')
    clearImmediate(setImmediate(log, 'cleared'))
    await sleep(5)
    await fsp.readFile(FILE)
    setTimeout(log, 2, 'overdue timer')
    setImmediate(log, 'immediate')
    block(5)
    log('unblocked')
    await sleep(5)
  },

  async timeouts() {
    const timer = setTimeout(
      function (...args) {
        log(this === timer, args, timer._destroyed)
      },
      1,
      'a',
      2,
    )
    log(timer.hasRef(), timer.unref().hasRef(), timer.ref() === timer, +timer === +timer, timer._idleTimeout)
    clearTimeout(+setTimeout(log, 1, 'cleared by number'))
    clearInterval(String(Number(setTimeout(log, 1, 'cleared by text'))))
    setTimeout(log, 1, 'closed').close().refresh()
    for (const nothing of [undefined, null, {}, 0]) clearTimeout(nothing)
    for (const delay of [-5, NaN, '1', null]) setTimeout(log, delay, delay)
    await sleep(3)
    log(timer._destroyed, timer.refresh()._destroyed)
    await sleep(3)
    let count = 0
    await new Promise((done) =>
      setInterval(function () {
        log(++count)
        if (count === 3) done(clearInterval(this))
      }, 1),
    )
    await sleep(3)
    for (const set of [setTimeout, setInterval, setImmediate, (run) => process.nextTick(run)])
      await logFailure(() => set('text'))
    log(
      timers.setTimeout === setTimeout,
      globalThis.setTimeout === setTimeout,
      timers.promises.setTimeout === sleep,
    )
  },

  async promises() {
    log(await sleep(1, 'value'), await promised.setImmediate(2), await promised.scheduler.wait(1))
    log(await promisify(setTimeout)(1, 'promisified'), await promisify(setImmediate)(3))
    await logFailure(() => sleep(1, 0, { signal: AbortSignal.abort() }))
    await logFailure(() => sleep(1, 0, { signal: 1 }))
    await logFailure(() => sleep(1, 0, null))
    const signal = AbortSignal.timeout(2)
    await logFailure(() => sleep(60_000, 0, { signal }))
    log(signal.reason.name, signal instanceof AbortSignal)
    await logFailure(() => AbortSignal.timeout('1'))
    const controller = new AbortController()
    await logFailure(async () => {
      for await (const _ of promised.setInterval(1, 0, { signal: controller.signal })) controller.abort()
    })
    let count = 0
    for await (const value of promised.setInterval(1, 'tick')) if (log(value) ?? ++count === 2) break
  },

  async context() {
    const storage = new AsyncLocalStorage()
    const seen = (start) => new Promise((done) => start(() => done(storage.getStore())))
    const starts = [
      (done) => setTimeout(() => done(), 1),
      setImmediate,
      (done) => process.nextTick(done),
      (done) => fs.readFile(FILE, done),
      (done) => crypto.randomBytes(1, done),
      (done) => zlib.gzip('', done),
    ]
    log(await Promise.all(starts.map((start, at) => storage.run(at, seen, start))), await seen(setImmediate))
  },

  async clocks() {
    class Birthday extends Date {}
    log(
      typeof Date(),
      new Date(0),
      new Date(2020, 1, 2).getDate(),
      Date.UTC(2020, 0),
      Date.parse('2020-01-01'),
    )
    log(
      new Date(undefined),
      Date.name,
      Date.length,
      new Date().constructor === Date,
      new Birthday() instanceof Birthday,
    )
    log(
      fs.statSync(FILE).mtime instanceof Date,
      structuredClone(new Date()) instanceof Date,
      new Date(0).toString(),
    )
    const year = new Intl.DateTimeFormat('en', { year: 'numeric' })
    log(
      year.format() === String(new Date().getFullYear()),
      year.format(0),
      year instanceof Intl.DateTimeFormat,
    )
    const clocks = [
      Date.now,
      () => performance.now(),
      () => process.uptime() * 1000,
      () => Number(hrtime.bigint()) / 1e6,
    ]
    const before = clocks.map((read) => read())
    const pair = hrtime()
    performance.mark('start')
    await sleep(12)
    log(
      clocks.map((read, at) => read() - before[at] >= 10),
      hrtime(pair)[0] + hrtime(pair)[1] / 1e9 >= 0.01,
    )
    log(
      performance.measure('all', 'start').duration >= 10,
      performance.getEntriesByType('mark').length,
      hooked === performance,
    )
    await logFailure(() => performance.measure('none', 'missing'))
    log(Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1), Math.max(1, 2))
  },

  async crypto() {
    log(crypto.randomBytes(5).length, (await promisify(crypto.randomBytes)(3)).length, crypto.randomInt(7, 8))
    log(
      await promisify(crypto.randomInt)(1),
      /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab]/.test(globalThis.crypto.randomUUID()),
    )
    log([...(await promisify(crypto.randomFill)(new Uint32Array(4), 1, 2))].map(Boolean))
    await logFailure(() => crypto.randomBytes(-1))
    await logFailure(() => crypto.randomInt(3, 3))
    await logFailure(() => crypto.webcrypto.getRandomValues(new Float32Array(1)))
    log(
      await promisify(crypto.pbkdf2)('a', 'b', 1, 4, 'sha1'),
      crypto.createHash('md5').update('a').digest('hex'),
    )
    log(Buffer.from(await crypto.subtle.digest('SHA-1', Buffer.from('a'))))
    await logFailure(() => crypto.subtle.digest('none', Buffer.from('a')))
  },

  async zlib() {
    const words = 'word '.repeat(30_000)
    log(String(await promisify(zlib.gunzip)(await promisify(zlib.gzip)(words))) === words)
    await logFailure(() => promisify(zlib.inflate)('not packed'))
    const packed = await buffer(Readable.from([words, 'end']).pipe(zlib.createGzip()))
    log(packed.length, (await text(Readable.from([packed]).pipe(new zlib.Gunzip()))).length)
    await logFailure(() => text(Readable.from(['not packed']).pipe(zlib.createGunzip())))
    await logFailure(() => text(Readable.from([packed.subarray(0, 20)]).pipe(zlib.createGunzip())))
    const stream = zlib.createDeflateRaw()
    stream.write('so far')
    await new Promise((done) => stream.flush(done))
    log(stream.read())
  },

  async files() {
    const whole = fs.readFileSync(FILE, 'utf8')
    log((await fsp.readFile(FILE, 'utf8')) === whole, (await promisify(fs.readFile)(FILE)).length)
    log(await fsp.readdir(dirname(FILE)), (await fsp.stat(FILE)).isFile(), await promisify(fs.exists)(FILE))
    log(await fsp.access(FILE), fs.realpathSync.native(FILE) === (await promisify(fs.realpath.native)(FILE)))
    await logFailure(() => fsp.readFile(`${FILE}.missing`))
    await logFailure(() => fsp.open(`${FILE}.missing`))
    await logFailure(() => promisify(fs.stat)(`${FILE}.missing`))
    await logFailure(() => text(fs.createReadStream(`${FILE}.missing`)))
    await logFailure(() => fs.readFile(FILE))
    log((await text(fs.createReadStream(FILE, { highWaterMark: 4096 }))) === whole)
    class Subclass extends fs.ReadStream {}
    const stream = new Subclass(FILE, { end: 1 })
    log(stream instanceof Subclass, await text(stream))
    const fd = await promisify(fs.open)(FILE, 'r')
    log(await promisify(fs.read)(fd, Buffer.alloc(4), 0, 4, 3))
    await promisify(fs.close)(fd)
    await logFailure(() => fs.closeSync(fd))
    const handle = await fsp.open(FILE)
    log(
      (await handle.read(Buffer.alloc(4), 0, 4, 3)).buffer,
      (await handle.stat()).size,
      (await handle.readFile()).length,
    )
    log(await text(handle.createReadStream({ start: 3, end: 6 })))
    await handle.close()
    for await (const line of (await fsp.open(FILE)).readLines()) if (line.startsWith('// Each')) log(line)
    for await (const entry of await fsp.opendir(dirname(FILE)))
      if (FILE.endsWith(entry.name)) log(entry.isFile())
  },

  async modules() {
    const require = createRequire(import.meta.url)
    log(
      require('timers').setTimeout === setTimeout,
      process.getBuiltinModule('node:fs').promises === require('fs/promises'),
    )
    log(require('process') === process, require('console') === console, global === globalThis, isMainThread)
    globalThis.shared = 1
    globalThis.fetch = () => 'mocked'
    // oxlint-disable-next-line no-undef
    log(shared, typeof neverSet, fetch(), 'Buffer' in globalThis, Object.keys(globalThis).includes('shared'))
    env.PORT = 80
    log(
      [process.env.PORT],
      Object.prototype.toString.call(process),
      process instanceof EventEmitter,
      require('cluster').isPrimary,
    )
    log(await dns.promises.lookup('127.0.0.1'), isIP((await promisify(dns.lookup)('localhost')).address) > 0)
    channels.subscribe('tracing:job:start', (message, name) => log(message, name))
    log(
      channels.hasSubscribers('other'),
      channels.tracingChannel('job').traceSync(() => 1, { id: 7 }),
    )
    const { port1, port2 } = new MessageChannel()
    port1.postMessage({ sent: new Date(0) })
    log(await once(port2, 'message'))
    port2.postMessage('back')
    log((await new Promise((done) => (port1.onmessage = done))).data)
    port1.close()
    const EMPTY_WASM = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)
    log(Object.keys(await WebAssembly.instantiate(EMPTY_WASM)).sort(), await new Blob(['blob']).text())
  },

  async output() {
    console.info('%s is %d', 'one', 1, { nested: { map: new Map([[1, 2]]) } })
    console.group('group')
    console.count()
    console.groupEnd()
    process.stdout.write('written\n')
    log(fs.writeSync(1, 'by descriptor\n'), process.stdout.isTTY)
    await promisify(fs.write)(1, Buffer.from('later\n'))
    process.on('warning', ({ name, code }) => log(name, code))
    process.emitWarning('careful', { code: 'MINE' })
    const emitter = new EventEmitter()
    for (let count = 0; count <= 10; count++) emitter.on('event', () => {})
    await sleep(1)
  },

  async ending() {
    process.on('uncaughtException', (error, origin) => log(error.message, origin))
    setTimeout(() => {
      throw new Error('thrown')
    })
    await sleep(3)
    void Promise.reject(new Error('rejected'))
    await sleep(1)
    process.on('unhandledRejection', (error, promise) => log(error.message, promise instanceof Promise))
    void Promise.reject(new Error('heard'))
    await sleep(1)
    const alive = setInterval(() => {}, 1000)
    const signalled = once(process, 'SIGTERM')
    process.kill(process.pid, 'SIGTERM')
    log(await signalled, clearInterval(alive))
    process.on('exit', (code) => log('exit', code))
    process.nextTick(log, 'never')
    try {
      process.exit(0)
    } catch {
      log('caught')
    }
    log('after')
  },
}
