/** Lua that watches the clock for this long. */
export const waitLua = (ms) =>
  `local function now() local t = redis.call('TIME') return t[1] * 1e3 + t[2] / 1e3 end ` +
  `local start = now() while now() - start < ${ms} do end`

const BUSY =
  '@expect (error) BUSY Redis is busy running a script. You can only call SCRIPT KILL or SHUTDOWN NOSAVE.'
const LOADING = '@expect (error) LOADING Redis is loading the dataset in memory'
const QUICK_TO_BUSY = '@config all busy-reply-threshold 50'
const SLOW_TO_LOAD = '@config all key-load-delay 500\n@config all loading-process-events-interval-bytes 1024'
const FILL = `EVAL "for i = 1, 1500 do redis.call('SET', 'key:' .. i, 'value') end" 0`

/** Scripts whose every expectation is met in both worlds, with the conditions that they record. */
export const LONG_WORK_SCRIPTS = [
  [
    'a killed script never makes its write',
    ['busy'],
    `${QUICK_TO_BUSY}
    B: SCRIPT KILL
    @expect (error) NOTBUSY*
    C: MULTI
    C: INCR n
    A: EVAL "${waitLua(3000)}\\nredis.call('SET', 'late', 1)" 0
    B: PING
    ${BUSY}
    B: WATCH k
    @expect OK
    B: MULTI
    B: INCR n
    ${BUSY}
    C: EXEC
    @expect (error) EXECABORT Transaction discarded because of: BUSY*
    D: SCRIPT KILL
    @expect OK
    B: EXEC
    @expect (error) EXECABORT Transaction discarded because of previous errors.
    A: MGET late n
    @expect 1) (nil) 2) (nil)`,
  ],
  [
    'a script in a transaction writes late, and is then unkillable',
    ['busy'],
    `${QUICK_TO_BUSY}
    W: BLPOP q 0
    A: MULTI
    A: EVAL "${waitLua(100)} redis.call('RPUSH', 'q', 1, 2) ${waitLua(1000)} return 7" 0
    A: LLEN q
    A: EXEC
    @sleep 100ms
    B: SCRIPT KILL
    @expect (error) UNKILLABLE Sorry*
    A: LLEN q
    @expect (integer) 1`,
  ],
  [
    'a script that ends with the run leaves its node free',
    ['busy'],
    `${QUICK_TO_BUSY}
    EVAL "${waitLua(300)} return 7" 0
    @expect (integer) 7`,
  ],
  [
    'a crash in the middle of a script leaves none of it on the disk or the replica',
    ['busy'],
    `@topology replicas 1
    ${QUICK_TO_BUSY}
    @config redis1 appendonly yes
    SET before 1
    WAIT 1 0
    A: EVAL "redis.call('SET', 'half', 1) ${waitLua(5000)}" 0
    B@redis2: MGET before half
    @expect 1) "1" 2) (nil)
    @crash redis1
    @restart redis1
    B@redis1: MGET before half
    @expect 1) "1" 2) (nil)`,
  ],
  [
    'a node that starts answers LOADING',
    ['loading'],
    `${SLOW_TO_LOAD}
    ${FILL}
    SAVE
    @restart redis1
    PING
    ${LOADING}
    SELECT 0
    @expect OK
    CONFIG SET appendonly yes
    ${LOADING}
    INFO persistence
    @expect *loading:1*loading_total_bytes:2*loading_eta_seconds*
    # No line can wait for the load, and a real delay overruns 1,500 times by as much as the machine likes.
    CONFIG SET key-load-delay 0
    @expect OK
    @sleep 1.2s
    DBSIZE
    @expect (integer) 1500`,
  ],
  [
    'a replica answers LOADING during a full copy',
    ['loading'],
    `@topology replicas 1
    ${SLOW_TO_LOAD}
    A@redis2: REPLICAOF NO ONE
    A@redis2: SET own 1
    B@redis1: ${FILL}
    A@redis2: REPLICAOF redis1 6379
    @sleep 300ms
    A@redis2: GET key:1
    ${LOADING}
    B@redis1: SET meanwhile 1
    @await sync
    A@redis2: MGET key:1 own
    @expect 1) "value" 2) (nil)`,
  ],
]

/** They wait on servers' timers, and so take seconds. */
export const LONG_WORK_OUTAGES = [
  [
    'Sentinel kills a script that has not written',
    ['busy'],
    `@topology sentinel
    ${QUICK_TO_BUSY}
    A: EVAL "while true do end" 0
    @expect (error) ERR Script killed by user with SCRIPT KILL*`,
  ],
  [
    'Sentinel replaces a master whose script has written',
    ['busy'],
    `@topology sentinel
    ${QUICK_TO_BUSY}
    A: EVAL "redis.call('SET', 'half', 1) while true do end" 0
    @await failover
    B: GET half
    @expect (nil)
    B@redis1: PING
    ${BUSY}
    @crash redis1`,
  ],
  [
    'a cluster keeps a busy master',
    ['busy'],
    `@topology cluster
    ${QUICK_TO_BUSY}
    A@redis1: EVAL "while true do end" 0
    @sleep 3s
    B: GET b
    ${BUSY}
    B@redis4: ROLE
    @expect 1) "slave"*
    B@redis1: SCRIPT KILL
    @expect OK`,
  ],
]
