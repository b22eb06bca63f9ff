import type { en } from './text.en.ts'

export const zh: typeof en = {
  unfair: '应用或 Redis 卡住，或链路延迟超过超时时间时，无论缓存怎么做，请求都会失败。',
  outageIsUnfair: 'Redis 持续宕机的情形见 `cache-outage`。',
  params: {
    requestsPerSecond: '请求速率',
    durationMs: '持续时间',
    dbConnections: '数据库连接数',
    dbQueryMs: '单次查询耗时',
    timeoutMs: '请求超时',
  },

  metrics: {
    requests: '请求数',
    failedRequests: '超时数',
    degradedRequests: '降级响应数',
    staleAnswers: '返回旧值次数',
    hitRate: '命中率',
    peakDbQps: '数据库峰值 QPS',
    p99LatencyMs: 'p99 延迟',
  },
  phrases: {
    'holds.title': '没有请求超时',
    'holds.detail': '共 {requests} 个请求，99% 在 {p99LatencyMs} 内得到响应。',
    'timed-out.title': '{failed} 个请求超时',
    'timed-out.detail': '{requests} 个请求中，有 {failed} 个在 {timeoutMs} 内没有得到响应。',
    'unknown.unanswered':
      '应用中途崩溃，{planned} 个请求中只有 {ended} 个有结果。请去掉这次崩溃，或把它移到负载结束之后。',
    'unknown.too-short': '负载太短，看不出队列是否会积压。请调大“持续时间”。',
    'unknown.queue-growing':
      '负载停止时，查询到达的速度仍超过数据库的处理能力，还有 {queued} 个在排队。请调大“持续时间”，看看结果如何。',
    'unknown.climbing':
      '负载停止时，数据库的查询量仍在上升，正逼近它的处理能力。请调大“持续时间”，看看结果如何。',
    'unknown.late-expiry':
      '负载只持续 {durationMs}，来不及看到 {ttlMs} 的 TTL 到期后会怎样。请调大“持续时间”，或调小“TTL”。',
    'unknown.no-miss': '没有请求碰到过期的键。请调大“持续时间”或“请求速率”。',
    stalled: '多数请求没有拿到最新的真实数据。',

    warmed: '应用预热缓存，写入 {keys} 个键。',
    skipped: '缓存在 {skippedMs} 前已预热。这段时间内不会有键过期，因此不做模拟，从此刻开始计时。',
    'warmed-earlier': '负载开始。缓存中有 {keys} 个键，均按此时应剩余的 TTL 写入。',
    'not-warmed': '应用尝试预热缓存，但有 {count} 次写入失败。',
    'expiring-uncounted': '键开始过期。',
    expiring: '键开始过期，一秒内最多过期 {count} 个。',
    refreshed: 'TTL 已过，却没有键过期：每个键都被及时重写了。',
    degraded: '超出限额的未命中被挡下：{count} 个请求得到降级响应。',
    waited: '{count} 个请求等待别人重建，自己不查数据库。',
    stale: '{count} 次未命中返回了旧副本。',
    overloaded: '数据库在 {spanMs} 内收到 {peakDbQps} 个查询，而它每秒只能处理 {capacity} 个。',
    coping: '数据库一秒内最多收到 {peakDbQps} 个查询，它能处理 {capacity} 个。',
    'first-timeout': '有请求等待超过 {timeoutMs}：出现第一次超时。',
    recovered: '不再有请求超时，此前共有 {count} 个。随后一秒的命中率为 {nextHitRate}。',
    'all-hits': '没有请求到达数据库。',

    'mark.timeouts': '{count} 个超时',
  },
}
