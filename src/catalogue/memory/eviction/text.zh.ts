import type { en } from './text.en.ts'

const ONLY_TTLS = '没有 TTL 的键不会被淘汰；一旦它们占满内存，写入就会被拒绝。'

export const zh: typeof en = {
  title: '内存满了，淘汰谁？',
  summary:
    '缓存的 `maxmemory` 为 {maxmemory} 字节，要缓存 {keys} 条 1 kB 的数据，其中少数是热点。中途有一次扫描，把另外 {scanKeys} 个键各读一遍。常说淘汰策略有六种，算上两种 LFU，其实是八种。',
  invariant: '没有写入被拒绝。',
  variants: {
    noeviction: {
      name: 'noeviction',
      summary: '默认策略，不淘汰任何键。内存满后，需要更多内存的写入会报错。',
      caveat: '适合不能丢的数据。用作缓存时，留下的只是最先写入的内容。',
    },
    'volatile-lru-without-ttls': {
      name: 'volatile-lru，未设 TTL',
      summary: '策略只能淘汰带 TTL 的键，而应用一个 TTL 也没有设。',
      caveat: '没有 TTL 时，所有 `volatile-` 策略都等同于 `noeviction`。',
    },
    'allkeys-lru': {
      name: 'allkeys-lru',
      summary: '每次采样 {samples} 个键，把迄今最久未用的 16 个留在淘汰池里，再淘汰其中最久未用的。',
      caveat: '这只是近似 LRU，时钟精度为一秒。一次扫描就会挤掉有用的键。',
    },
    'allkeys-lfu': {
      name: 'allkeys-lfu',
      summary: '同样采样并使用淘汰池，但按对数访问计数排序，只读过一次的键先被淘汰。',
      caveat: '计数每空闲一分钟才减一，曾经的热点要很久才会被淘汰。',
    },
    'allkeys-random': {
      name: 'allkeys-random',
      summary: '随机淘汰任意键，不采样，也不用淘汰池。',
      caveat: '热点和冷数据被淘汰的机会相同，适合访问均匀的场景。',
    },
    'volatile-lru': {
      name: 'volatile-lru',
      summary: '在带 TTL 的键中淘汰最久未用的。',
      caveat: ONLY_TTLS,
    },
    'volatile-lfu': {
      name: 'volatile-lfu',
      summary: '在带 TTL 的键中淘汰最不常用的。',
      caveat: ONLY_TTLS,
    },
    'volatile-random': {
      name: 'volatile-random',
      summary: '在带 TTL 的键中随机淘汰。',
      caveat: ONLY_TTLS,
    },
    'volatile-ttl': {
      name: 'volatile-ttl',
      summary: '在采样到的键中淘汰最先过期的。',
      caveat: 'TTL 都相同时，最早写入的先被淘汰，再热也一样。',
    },
  },
  params: {
    maxmemory: 'maxmemory',
    samples: 'maxmemory-samples',
    hasTtl: '键带 TTL',
    keys: '数据条数',
    scanKeys: '扫描的键数',
    requestsPerSecond: '读请求',
    durationMs: '持续时间',
  },
  metrics: {
    hitRate: '平均命中率',
    exactLruRate: '精确 LRU',
    keysHeld: '容纳的键数',
    refusedWrites: '被拒绝的写入',
  },
  phrases: {
    'holds.title': '没有写入被拒绝',
    'holds.detail': '预热后命中率为 {hitRate}，同样容量的精确 LRU 为 {exactLruRate}。',
    'error-reply.title': '{refusedWrites} 次写入被拒绝',
    'error-reply.detail': '内存已满，策略又没有可淘汰的键，`SET` 返回 `OOM` 错误。',
    'unknown.not-served': '请求没有处理完。请去掉导致中断的故障，或让 Redis 早些重启。',
    'unknown.never-full':
      '内存始终没有写满：{keysHeld} 个键都放得下，淘汰策略没有派上用场。请调小“maxmemory”，或调大“数据条数”或“读请求”。',
    stalled: '请求没有处理完。',

    start: '缓存一开始是空的，每次未命中之后都执行 `SET`。',
    evicted: '内存满了。执行下一条命令之前，Redis 淘汰了 `{key}`。',
    refused: '内存满了，策略找不到可淘汰的键。`SET` 返回 `OOM` 错误，读取不受影响。',
    'scan-starts': '扫描开始，读取 {scanKeys} 个以后再也用不到的键。此前的命中率为 {hitRate}。',
    'after-scan': '扫描结束前后，命中率为 {hitRate}，精确 LRU 为 {exactLruRate}。',
    end: '最多容纳 {keysHeld} 个键，预热后命中率为 {hitRate}，精确 LRU 为 {exactLruRate}。',
  },
}
