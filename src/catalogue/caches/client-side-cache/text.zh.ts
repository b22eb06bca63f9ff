import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '客户端缓存漏掉了失效通知',
  summary:
    '应用把价格缓存在自己的内存里，靠 `CLIENT TRACKING` 得知何时该丢弃。它的连接被重置，{reconnectMs} 后重连。价格在重置 {changeAfterMs} 后被修改。',
  invariant: '价格修改超过 {allowedStaleMs} 后，应用不再返回旧价格。',
  variants: {
    'keep-on-reconnect': {
      name: '保留缓存',
      summary: '应用重新开启跟踪，并保留已缓存的内容。',
      caveat:
        'Redis 只为读过某个 key 的连接跟踪它。新连接什么都没读过，所以即使修改发生在重连之后，也不会有失效通知。',
    },
    'flush-on-reconnect': {
      name: '重连时清空',
      summary: '应用重新开启跟踪，并清空本地缓存。',
      caveat:
        '重连之前返回的仍是旧价格，断开太久照样出错：连接一断就清空更稳妥。链路静默或变慢时连接并不会关闭，要靠定期 `PING` 或本地 TTL 兜底。清空之后，每个 key 都要重新从 Redis 读取。',
    },
  },
  params: {
    reconnectMs: '重连前的等待',
    changeAfterMs: '从重置到修改的间隔',
    allowedStaleMs: '允许的过时时长',
  },
  metrics: {
    reads: '返回价格的次数',
    staleReads: '返回旧价格的次数',
    longestStaleMs: '最长过时时长',
    invalidations: '收到的失效通知',
  },
  phrases: {
    caches: '应用从 Redis 读到价格 {price}，缓存在内存里。',
    invalidated: '价格变了，Redis 推送失效通知，应用丢弃本地副本。',
    changes: '写入方把价格改为 {price}。应用之前的连接已经断开，对它的跟踪也随之消失。',
    keeps: '应用重连并开启跟踪。它保留了本地副本，但 Redis 并没有跟踪这份副本。',
    'starts-empty': '应用重连并开启跟踪，本地缓存现在是空的。',
    'serves-stale': '价格改为 {truth} 已有 {staleMs}，应用返回的仍是 {price}。',
    'serves-fresh': '应用返回新价格 {price}。',
    'tracking-ends': '跟踪中断',
    stale: '仍返回 {price}',
    'holds.title': '旧价格没有持续太久',
    'holds.detail': '共返回 {reads} 次价格，其中 {staleReads} 次是旧价格，过时都不超过 {allowedStaleMs}。',
    'stale-for-long.title': '应用长时间返回旧价格',
    'stale-for-long.detail':
      '价格改为 {truth} 已有 {staleMs}，应用仍返回 {price}，而允许的时长只有 {allowedStaleMs}。',
    'no-untracked-change': '没有观察到应用带着缓存断开连接之后的价格修改。请去掉挡住应用或写入方的故障。',
    'no-late-read':
      '最后一次修改过去 {allowedStaleMs} 之后，应用没有再返回过价格。请去掉挡住应用或拖慢写入方的故障。',
    stalled: '但应用一次也没有用上本地缓存。',
  },
}
