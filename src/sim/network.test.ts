import fc from 'fast-check'
import { expect, test } from 'vitest'
import { gistOfWords } from '../trace/gist.ts'
import { Trace } from '../trace/trace.ts'
import { Network } from './network.ts'
import { Scheduler } from './scheduler.ts'

/** Server `a` has dialled server `b`, which echoes after `workUs` of work. */
function pair({ workUs = 0, seed = 1 } = {}) {
  const lanes = [
    { name: 'a', kind: 'redis' },
    { name: 'b', kind: 'redis' },
    { name: 'client', kind: 'client' },
  ]
  const network = new Network({ seed, lanes })
  const heard = { a: [], b: [], client: [] }
  network.add('a').start()
  network.add('client').start()
  const echo = (host) => {
    host.onAccept = (socket) => ({
      onMessage: (message, event) => {
        heard.b.push(message)
        host.spend(workUs)
        socket.answer(message, event, gistOfWords)
      },
      onClose: (reason) => heard.b.push(reason),
    })
  }
  network.add('b', echo).start()
  const dial = (name) => {
    const hear = (message) => heard[name].push(message)
    return network.host(name).connect('b', { onMessage: hear, onClose: hear })
  }
  const socket = dial('a')
  const runFor = (ms) => network.scheduler.runUntil(network.scheduler.nowUs + ms * 1000)
  runFor(1)
  const send = (message) => socket.send(message, 'command', gistOfWords(message))
  const messages = () => new Trace(network.recorder.finish()).all('command')
  return { network, heard, socket, dial, send, runFor, messages }
}

test('events run in order of time, and ties in the order they were scheduled', () => {
  const isStable = fc.property(fc.array(fc.nat(20), { maxLength: 200 }), (times) => {
    const scheduler = new Scheduler()
    const ran = []
    times.forEach((atUs, index) => scheduler.at(atUs, () => ran.push([scheduler.nowUs, index])))
    scheduler.runUntil(20)
    expect(ran).toEqual(times.map((atUs, index) => [atUs, index]).sort(([one], [other]) => one - other))
  })
  fc.assert(isStable, { seed: 1 })
})

test('no mix of lag, partition, pause and work loses or reorders a message', () => {
  const step = fc.constantFrom(
    { kind: 'lag', from: 'a', to: 'b', delayMs: 7 },
    { kind: 'lag', from: 'b', to: 'a', delayMs: 3 },
    { kind: 'partition', nodes: ['a'] },
    { kind: 'heal' },
    { kind: 'pause', target: 'b' },
    { kind: 'resume', target: 'b' },
  )
  const isOrdered = fc.property(fc.array(fc.tuple(step, fc.nat(3))), fc.nat(400), (steps, workUs) => {
    const { network, heard, send, runFor } = pair({ workUs })
    steps.forEach(([fault, waitMs], index) => {
      network.inject(fault)
      send(index)
      runFor(waitMs)
    })
    network.inject({ kind: 'heal' })
    network.inject({ kind: 'resume', target: 'b' })
    runFor(100)
    expect(heard.a).toEqual(steps.map((_, index) => index))
  })
  fc.assert(isOrdered, { seed: 1 })
})

test('a reset loses a reply there and then, though its client has already hung up', () => {
  const { network, dial, runFor, messages } = pair()
  const socket = dial('client')
  network.inject({ kind: 'lag', from: 'b', to: 'client', delayMs: 100 })
  socket.send('late', 'command', gistOfWords('late'))
  socket.close()
  runFor(10)
  const resetUs = network.scheduler.nowUs
  network.inject({ kind: 'reset', target: 'client' })
  runFor(200)
  expect(messages()).toMatchObject([{ fate: 'done' }, { fate: 'lost', endUs: resetUs }])
})

test('a crash loses what the link still holds, and resets the peer without waiting for the lag', () => {
  const { network, heard, send, runFor, messages } = pair()
  network.inject({ kind: 'lag', from: 'a', to: 'b', delayMs: 500 })
  send('write')
  runFor(100)
  network.inject({ kind: 'crash', target: 'a' })
  runFor(1)
  expect(heard.b).toEqual(['reset'])
  runFor(1000)
  expect(heard.b).toEqual(['reset'])
  expect(messages()).toMatchObject([{ text: 'write', fate: 'lost', endUs: 101_000 }])
})

test('a crashed host refuses, its timers are dead, and it serves again after a restart', () => {
  const { network, heard, dial, runFor } = pair()
  network.host('b').after(5000, () => heard.b.push('timer'))
  network.inject({ kind: 'crash', target: 'b' })
  dial('client')
  runFor(1)
  network.inject({ kind: 'restart', target: 'b' })
  dial('client').sendUntraced('again')
  runFor(10)
  expect(heard).toEqual({ a: ['reset'], b: ['again'], client: ['refused', 'again'] })
})

test('a partition is silent, spares clients, and forgets a dial that was given up', () => {
  const { network, heard, dial, send, runFor } = pair()
  network.inject({ kind: 'partition', nodes: ['b'] })
  send('held')
  const abandoned = dial('a')
  abandoned.sendUntraced('forgotten')
  dial('client').sendUntraced('through')
  runFor(1000)
  abandoned.close()
  expect(heard).toEqual({ a: [], b: ['through'], client: ['through'] })
  network.inject({ kind: 'heal' })
  runFor(1)
  expect(heard.b).toEqual(['through', 'held'])
})

test('slow work holds up its own answer and every other client', () => {
  const { dial, send, runFor, messages } = pair({ workUs: 50_000 })
  send('slow')
  runFor(1)
  dial('client').send('next', 'command', gistOfWords('next'))
  runFor(200)
  const answersMs = messages()
    .filter(({ lane }) => lane === 'b')
    .map(({ atUs }) => Math.round(atUs / 1000))
  expect(answersMs).toEqual([51, 101])
})

test('what was sent before a close arrives first', () => {
  const { heard, socket, send, runFor } = pair()
  send('last')
  socket.close()
  runFor(1)
  expect(heard).toMatchObject({ a: [], b: ['last', 'closed'] })
})
