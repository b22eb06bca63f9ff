import { expect, test } from 'vitest'
import { lessonFilesIn } from '../../../../scripts/course.ts'
import { loadScenario, SCENARIO_IDS } from '../../../catalogue/index.ts'
import { SYMPTOMS } from '../../../catalogue/symptoms.ts'
import { glossaryIn } from '../../../course/glossary/glossary.ts'
import { outlineOf, readLesson } from '../../../course/read-lesson.ts'
import { LANGUAGES } from '../../../scenario/text/phrase.ts'
import { CardSearch } from './search.ts'
import { SiteSearch } from './site-search.ts'
import LABELLED from './testing/model-labelled-symptoms.tsv?raw'

const skewSearch = new CardSearch(
  [
    {
      id: 'clock-skew',
      text: {
        en: { title: 'A fast clock', summary: 'B is ahead.', ending: 'Two holders' },
        zh: { title: '时钟偏快', summary: 'B 快了。', ending: '两个持有者' },
      },
      variants: [{ id: 'server-ttl', name: { en: 'Expiry', zh: '过期' }, outcome: 'holds' }],
      commands: ['GETSET', 'SETNX'],
    },
  ],
  { 'clock-skew': { en: 'time drift, NTP, master crashed', zh: '时钟漂移, 时间不同步' } },
)

test.each([
  ['  FAST   clo ', true],
  ['clock-skew', true],
  ['drifting clocks', true],
  ['drfit', true],
  ['timedrift', true],
  ['ClockDriftWarning', true],
  ['漂移', true],
  ['setnx漂移', true],
  ['primary挂了', true],
  ['ＧＥＴＳＥＴ', true],
  ['server-ttl', true],
  ['(ntp', true],
  ['is ntp to blame for this mess', true],
  ['lock', false],
  ['fast food nearby', false],
  ['雪崩', false],
])('a search for "%s" finds the card: %s', (query, isFound) => {
  expect(skewSearch.find(query).length > 0).toBe(isFound)
})

test('the reasons are the commands and symptoms that were found', () => {
  expect(skewSearch.find('setnx 漂移 fast')[0].reasons).toEqual(['SETNX', '时钟漂移'])
})

// The site's cards also have what only a run can tell: the ending, and the commands.
const cards = await Promise.all(
  SCENARIO_IDS.map(async (id) => {
    const { text } = await loadScenario(id)
    const told = ({ title, summary }) => ({ title, summary: summary.replace(/\{.*?\}/g, ''), ending: '' })
    const variants = Object.keys(text.en.variants).map((variant) => ({
      id: variant,
      name: { en: text.en.variants[variant].name, zh: text.zh.variants[variant].name },
    }))
    return { id, text: { en: told(text.en), zh: told(text.zh) }, variants, commands: [] }
  }),
)
const outlines = Object.entries(lessonFilesIn('.')).map(([id, files]) => outlineOf(id, readLesson(id, files)))
const search = new SiteSearch(cards, outlines)
const idsFor = (query) => search.find(query).cards.map(({ card }) => card.id)
const nameOf = (result) => result && (result.card ? result.card.id : `${result.kind} ${result.id}`)
const bestFor = (query) => nameOf(search.find(query).best)
const firstOf = (kind, query) => search.find(query).rows.find((row) => row.kind === kind)?.id

test('symptoms belong to scenarios of the catalogue', () => {
  expect(SCENARIO_IDS).toEqual(expect.arrayContaining(Object.keys(SYMPTOMS)))
})

// Each line has the scenarios that would do, a tab, and a query.
test('19 in 20 model-labelled symptoms find their scenario among the first three', () => {
  const rows = LABELLED.trim()
    .split('\n')
    .map((line) => line.split('\t'))
  const missed = rows.filter(
    ([ids, query]) =>
      !idsFor(query)
        .slice(0, 3)
        .some((id) => ids.split('|').includes(id)),
  )
  expect(rows.length).toBeGreaterThan(300)
  expect(missed).toSatisfy(({ length }) => length < rows.length / 20)
})

test('a pasted error finds its scenario among the first three', () => {
  const missed = Object.entries(SYMPTOMS).flatMap(([id, { errors = [] }]) =>
    errors.filter((error) => !idsFor(error).slice(0, 3).includes(id)),
  )
  expect(missed).toEqual([])
})

test.each([
  'xyzzy',
  'asdfghjkl',
  '???',
  '12345',
  '__proto__',
  'hello world',
  'banana smoothie recipe',
  'what is the weather today',
  '今天天气怎么样',
  '红烧肉的做法',
  '啊啊啊啊',
])('"%s" finds nothing', (query) => {
  expect(search.find(query)).toEqual({ rows: [], cards: [] })
})

test('"locks" finds every scenario about a lock', () => {
  expect(idsFor('locks')).toEqual(expect.arrayContaining(SCENARIO_IDS.filter((id) => id.startsWith('lock-'))))
})

test.each([
  ['avalanche', ['缓存雪崩', '雪崩', 'redis 雪崩', 'Redis缓存雪崩怎么解决？', 'cache avalanche', '缓存预热']],
  ['breakdown', ['缓存击穿', '热key', '热点 Key', '热ｋｅｙ', 'hot key']],
  ['penetration', ['缓存穿透', '穿透']],
  ['sentinel-failover', ['哨兵', '故障转移', 'Ｒｅｄｉｓ　哨兵']],
  ['lock-lease-overrun', ['锁过期', '看门狗', 'redisson看门狗', '分布式锁续期']],
  ['double-write', ['延时双删', '延迟双删', '双写一致性', '缓存和数据库不一致']],
  ['split-brain', ['脑裂']],
  ['cache-outage', ['Redis挂了', 'redis is down']],
  ['eviction', ['out of memory', 'OOM command not allowed…']],
  ['persistence', ['data loss', '数据丢失']],
  ['lock-no-expiry', ['lock not released']],
  ['hash-or-json', ['数据结构']],
  ['lock-loss', ['分布式锁', 'redis分布式锁', '主从', '主从切换', 'AP还是CP']],
  ['resync', ['主从复制', '全量同步']],
  ['stale-read', ['主从延迟', '读写分离']],
  ['bloom-false-positive', ['布隆过滤器', '布隆', '黑名单']],
  ['idempotency', ['幂等', '幂等性']],
  ['redlock-restart', ['红锁', 'redlock']],
  ['oversell', ['超卖', '秒杀']],
  ['slow-command', ['大key', '大 Key', 'bigkey']],
])('%s comes first for %j', (id, queries) => {
  expect(queries.map((query) => idsFor(query)[0])).toEqual(queries.map(() => id))
})

test.each(outlines)(
  'the lesson $id is found first by its title, and by most of its searches',
  ({ id, text }) => {
    for (const { title, searches } of Object.values(text)) {
      expect(nameOf(search.find(title).rows[0])).toBe(`lesson ${id}`)
      const missed = searches.filter((query) => firstOf('lesson', query) !== id)
      expect(missed).toSatisfy(({ length }) => length < searches.length / 2)
    }
  },
)

test.each(LANGUAGES)('every term is the first term for its name in %s', (language) => {
  const missed = glossaryIn(language).filter(({ id, name }) => firstOf('term', name) !== id)
  expect(missed).toEqual([])
})

test('a scenario is the best result for its own title', () => {
  const missed = cards.filter(({ id, text }) => LANGUAGES.some((each) => bestFor(text[each].title) !== id))
  expect(missed.map(({ id }) => id)).toEqual([])
})

test.each([
  ['lesson locks-ap-or-cp', ['AP还是CP', 'AP 还是 CP', 'ap or cp', 'fencing token']],
  ['lesson data-types', ['数据结构', '黑名单', 'Redis 数据结构']],
  ['lesson cache-failures', ['缓存预热']],
  ['term sdown', ['sdown', 'SDOWN', '主观下线', 'what is sdown?']],
  ['term quorum', ['quorum', 'qourum', 'quor']],
  ['cache-outage', ['Redis挂了']],
])('%s is the best result for %j', (name, queries) => {
  expect(queries.map(bestFor)).toEqual(queries.map(() => name))
})

test.each([
  'orders fail at night',
  'set up a new server',
  'users wait forever',
  'the master is slow',
  'bitcount',
])('"%s" shares a word or so with the course, and finds none of it', (query) =>
  expect(search.find(query).rows.map(nameOf)).toEqual([]),
)

test('a term is found within a question', () => {
  expect(['what does odown mean', '日志里的odown是什么意思'].map((query) => firstOf('term', query))).toEqual([
    'odown',
    'odown',
  ])
})
