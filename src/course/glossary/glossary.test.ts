import { expect, test } from 'vitest'
import { lessonFilesIn } from '../../../scripts/course.ts'
import { SCENARIO_IDS } from '../../catalogue/index.ts'
import { splitByTerms, termsIn } from './find-terms.ts'
import { glossaryIn } from './glossary.ts'
import { SPELLINGS } from './spellings.ts'

const marked = (text, language) =>
  splitByTerms(text, language)
    .map((part) => (typeof part === 'string' ? part : `[${part.text}=${part.id}]`))
    .join('')

test.each([
  ['en', 'Leases end. A lease’s end.', '[Leases=lease] end. A [lease=lease]’s end.'],
  ['en', '2/3 sdown, +odown', '2/3 [sdown=sdown], +[odown=odown]'],
  ['en', 'a hash slot, then switch-master', 'a [hash slot=hash-slot], then [switch-master=switch-master]'],
  ['en', 'PFAIL, then FAIL', '[PFAIL=pfail], then [FAIL=fail]'],
  ['zh', '哨兵判定主观下线，quorum 为 2', '[哨兵=sentinel]判定[主观下线=sdown]，[quorum=quorum] 为 2'],
  ['zh', '复制积压缓冲区和TTL', '[复制积压缓冲区=backlog]和[TTL=ttl]'],
])('in %s, %j has its terms found', (language, text, expected) => {
  expect(marked(text, language)).toBe(expected)
})

test.each([
  ['en', 'Please release it, or ask, wait and fail. It moved.'],
  ['en', 'ASKING, API, sentinel1, lease_ms, lease:42, job:lease, replica-1, min-replicas-to-write, dump.RDB'],
  ['en', 'The database replica has network jitter, and a scan is no snapshot.'],
  ['en', '哨兵'],
  ['zh', '网络抖动时，最旧的从尾部淘汰，这不是快照。'],
])('in %s, %j has no term and stays whole', (language, text) => {
  expect(splitByTerms(text, language)).toEqual([text])
})

test('every spelling leads to its own term', () => {
  for (const { id, spellings } of glossaryIn('zh'))
    for (const spelling of spellings) expect(splitByTerms(spelling, 'zh')).toEqual([{ id, text: spelling }])
})

test('a text’s terms come once each, in order', () => {
  expect(termsIn('A watchdog renews the lease, and the watchdog stops.', 'en')).toEqual(['watchdog', 'lease'])
})

test('the glossary lists each term once, and names only scenarios and lessons that exist', () => {
  const entries = glossaryIn('en')
  expect(entries.map(({ id }) => id)).toEqual(Object.keys(SPELLINGS))
  expect(entries.filter(({ scenario }) => scenario && !SCENARIO_IDS.includes(scenario))).toEqual([])
  const lessons = lessonFilesIn('.')
  expect(entries.filter(({ lesson }) => lesson && !lessons[lesson])).toEqual([])
})

test('a Chinese name has the English one beside it, unless it holds it', () => {
  const englishOf = (language, id) => glossaryIn(language).find((entry) => entry.id === id).englishName
  expect([englishOf('zh', 'watchdog'), englishOf('zh', 'redlock'), englishOf('en', 'watchdog')]).toEqual([
    'Watchdog',
    undefined,
    undefined,
  ])
})
