import { expect, test } from 'vitest'
import { matches, reasonsFor, termsOf } from './search.ts'

const card = {
  id: 'clock-skew',
  text: {
    en: { title: 'A fast clock', summary: 'B is ahead.', symptoms: 'time drift, NTP', ending: 'Two holders' },
    zh: { title: '时钟偏快', summary: 'B 快了。', symptoms: '时钟漂移，时间不同步', ending: '两个持有者' },
  },
  variants: [{ id: 'server-ttl', name: { en: 'Expiry', zh: '过期' }, outcome: 'holds' }],
  commands: ['GETSET', 'SETNX'],
}

test.each([
  ['', true],
  ['  FAST   clo ', true],
  ['clock-skew', true],
  ['漂移', true],
  ['setnx漂移', true],
  ['ＧＥＴＳＥＴ', true],
  ['server-ttl', true],
  ['(ntp', true],
  ['lock', false],
  ['clock zadd', false],
  ['雪崩', false],
])('a search for "%s" finds the card: %s', (query, isFound) => {
  expect(matches(card, termsOf(query))).toBe(isFound)
})

test('the reasons are the commands and symptoms that were found', () => {
  expect(reasonsFor(card, termsOf('setnx 漂移 fast'))).toEqual(['SETNX', '时钟漂移'])
})
