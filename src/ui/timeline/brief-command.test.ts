import { expect, test } from 'vitest'
import { briefCommand } from './brief-command.ts'

test.each([
  [String.raw`EVAL "-- acquire\nlocal lock = KEYS[1]…`, 'EVAL ‹acquire›'],
  [String.raw`EVAL "\n  if redis.call('GET', KEYS[1])…`, 'EVAL ‹Lua›'],
  ['SET k "EVAL x"', 'SET k "EVAL x"'],
])('%s is labelled %s', (text, label) => {
  expect(briefCommand(text)).toBe(label)
})
