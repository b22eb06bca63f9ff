import { expect, test } from 'vitest'
import { startMachine } from './machine.ts'
import { memoize } from './memo.ts'

const machine = await startMachine()
const CODE = `local first = redis.pcall('one', ARGV[1])
  return {type(first), first == 'stop' or redis.pcall('two', tostring(first)), redis.pcall('three')}`

/** The requests that the code made, and its outcome. */
function play(on, { argument = 'a', replies, steps = 0 }) {
  const requests = []
  const outcome = on.evaluate(CODE, [], [argument], (words) => {
    on.charge(steps)
    return replies[requests.push(words) - 1] ?? null
  })
  return { requests, outcome }
}

test('a remembering machine does what a plain one does, wherever a path leaves those it knows', () => {
  const remembering = memoize(machine)
  const plays = [
    { replies: ['1', 'x', 'y'] },
    { replies: ['1', 'x', 'z'] },
    { replies: [1, 'x', 'y'] },
    { replies: [2n ** 60n, 'x', 'y'] },
    { replies: [`${2n ** 60n}`, 'x', 'y'] },
    { replies: ['stop', 'x'] },
    { replies: ['1', 'x'.repeat(20_000), 'y'] },
    { replies: ['1', 'x', 'y'], argument: 'b' },
    { replies: ['1', 'x', 'y'], steps: 60_000_000 },
  ]
  for (const each of [...plays, ...plays]) expect(play(remembering, each)).toEqual(play(machine, each))
})

test('it runs a path once, until newer ones have taken its room', () => {
  let runs = 0
  const remembering = memoize({ evaluate: () => ++runs })
  const run = (argument) => remembering.evaluate('', [], [argument])
  expect([run('a'), run('a')]).toEqual([1, 1])
  for (let count = 0; count < 300; count++) run(`${count}`.padEnd(10_000))
  expect(run('a')).toBe(302)
})
