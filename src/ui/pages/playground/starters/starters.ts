import { fill, type Language } from '../../../../scenario/text/phrase.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

type StarterId = keyof typeof en

/** One script for every language: only the comments and what it says, which stand in braces, differ. */
const SCRIPTS: Record<StarterId, string> = {
  types: `# {intro}
SET greeting "你好, Redis" EX 60
RPUSH queue mail resize report
HSET user:1 name Ada visits 3
SADD tags cache queue lock
ZADD scores 120 ada 95 lin 140 wei
SETBIT seen 5 1

# {change}
LPOP queue
@expect "mail"
ZINCRBY scores 50 lin
ZRANGE scores 0 -1 REV
GET greeting

# {wrong}
INCR queue
@expect (error) WRONGTYPE *
`,
  lock: `@say {take}
A: SET lock A NX PX 3000
B: SET lock B NX PX 3000
@expect (nil)

@say {lapse}
@sleep 4s
B: SET lock B NX PX 3000
@expect OK

@say {release}
A: EVAL "if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0" 1 lock A
@expect (integer) 0
A: GET lock
`,
  transaction: `A: SET stock 1

# {watch}
A: WATCH stock
A: GET stock
A: MULTI
A: DECR stock

# {race}
B: DECR stock
A: EXEC
@expect (nil)
A: GET stock
`,
  queue: `# {wait}
A: BLMOVE jobs working LEFT RIGHT 5
B: BLMOVE jobs working LEFT RIGHT 2
@sleep 1s

# {push}
P: RPUSH jobs resize
@sleep 2s

# {finish}
A: LREM working 1 resize
@expect (integer) 1
`,
  stream: `P: XGROUP CREATE orders packers 0 MKSTREAM
P: XADD orders 1-0 item tea
P: XADD orders 2-0 item rice

# {read}
A: XREADGROUP GROUP packers A COUNT 1 STREAMS orders >
B: XREADGROUP GROUP packers B COUNT 1 STREAMS orders >
B: XACK orders packers 2-0

# {claim}
@sleep 10s
B: XAUTOCLAIM orders packers B 5000 0 JUSTID
B: XACK orders packers 1-0
@expect (integer) 1
`,
  pubsub: `# {lost}
P: PUBLISH news.tech early
@expect (integer) 0

# {listen}
A: SUBSCRIBE news.tech
B: PSUBSCRIBE news.*
P: PUBLISH news.tech hello
@expect (integer) 2
P: PUBLISH news.sport goal
@expect (integer) 1
`,
  expiry: `SET code 4821 PX 500
SET session ada EX 10
SET page home EX 10

# {sweep}
@sleep 1s
DBSIZE
@expect (integer) 2

# {overwrite}
SET session lin
SET page about KEEPTTL
TTL session
@expect (integer) -1
TTL page
`,
  eviction: `# {limit}
@config all maxmemory 4mb
@config all maxmemory-policy allkeys-lru
SETRANGE a 900000 x
@sleep 2s
SETRANGE b 900000 x
@sleep 2s
SETRANGE c 900000 x
@sleep 2s

# {touch}
GETRANGE a 0 0
SETRANGE d 900000 x
EXISTS b
@expect (integer) 0
`,
  replicas: `@topology replicas 2
SET price 10
WAIT 2 1000
@expect (integer) 2

# {lag}
@lag redis1 redis3 500ms
SET price 12
WAIT 2 100
@expect (integer) 1
B@redis3: GET price
@expect "10"

# {later}
@sleep 1s
B@redis3: GET price
@expect "12"
`,
  sentinel: `@topology sentinel
SET saved 1
WAIT 2 1000

@say {cut}
@partition redis1
A@redis1: SET doomed 1
@expect OK
@await failover

@say {heal}
@heal
@await sync
A@redis1: MGET saved doomed
@expect 1) "1" 2) (nil)
`,
  cluster: `@topology cluster

# {moved}
A@redis1: SET foo 1
@expect (error) MOVED 12182 *
A@redis3: SET foo 1
A@redis3: WAIT 1 1000

# {failover}
@crash redis3
@await failover
@sleep 1s
A@redis6: GET foo
@expect "1"
`,
  persistence: `@config all appendonly yes
@config all appendfsync everysec
SET first 1
@sleep 2s

# {crash}
SET second 2
@crash redis1
@restart redis1
EXISTS first second
@expect (integer) 2

# {power}
SET third 3
@power-cut redis1
@restart redis1
EXISTS third
`,
}

export const STARTER_IDS = Object.keys(SCRIPTS) as StarterId[]

export function starterIn(id: StarterId, language: Language): { title: string; text: string } {
  const words = { en, zh }[language][id]
  return { title: words.title, text: fill(SCRIPTS[id], words) }
}
