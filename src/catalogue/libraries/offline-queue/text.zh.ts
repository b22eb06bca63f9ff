import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '缓存宕机，请求却在干等',
  summary: '商城通过真实的 ioredis 读取价格，缓存未命中或出错时就查数据库。Redis 宕机 {outageMs}。',
  invariant: '每个请求都在 {deadlineMs} 内得到响应。',
  variants: {
    default: {
      name: '默认配置',
      summary: '没有连接时，ioredis 把命令放进离线队列。商城的降级逻辑要等报错才会触发，而报错迟迟不来。',
      caveat: '要等 20 次重试都失败，ioredis 才会让队列里的命令报错。第一轮大约要 10 秒，之后更久。',
    },
    'fail-fast': {
      name: '快速失败',
      summary:
        '设置 `enableOfflineQueue: false` 后，没有连接时命令立即失败。已经发出的命令由 `commandTimeout` 兜底。',
      caveat: '这期间所有流量都压到数据库上。首次连接就绪之前命令也会失败，而超时的命令仍可能被执行。',
    },
  },
  params: { outageMs: 'Redis 宕机时长', deadlineMs: '可接受的最长等待', requests: '请求数' },
  metrics: { answered: '已响应的请求', lateRequests: '超时的请求', longestWaitMs: '最长等待' },
  phrases: {
    'holds.title': '所有请求都及时得到了响应',
    'holds.detail': 'Redis 宕机了，但请求最多只等了 {longestWaitMs}。',
    'late.title': '请求等得太久',
    'late.detail': '{lateRequests} 个请求的等待超过了 {deadlineMs}，第一个等了 {waitedMs}。',
    'unknown.unfinished': '{client} 没有响应完所有请求。请去掉挡住它的故障。',
    'unknown.client-frozen': '有请求超时了，但那时商城自己也被冻结着。请去掉对商城的暂停。',
    'unknown.no-outage': 'Redis 宕机期间没有请求到来。请延长宕机时间。',
    stalled: '商城没有响应完所有请求。',

    asked: '请求 {number} 在 Redis 宕机期间到来，商城通过 ioredis 读取价格。',
    overdue: '请求 {number} 已经等了 {deadlineMs}，还没有得到响应。',
    reconnects: 'ioredis 重新连上了 redis1。',
    'answered-after': '直到这时请求 {number} 才得到响应，共等了 {waitedMs}。',
    'answered-without': '商城用 {waitedMs} 响应了请求 {number}，此时 Redis 仍未恢复。',
    answered: '商城用 {waitedMs} 响应了请求 {number}。',

    'mark.waits': '等待 {waitedMs}',
  },
}
