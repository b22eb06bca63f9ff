import type { SymptomsById } from '../symptoms.ts'

export const symptoms: SymptomsById = {
  'resend-twice': {
    en: `ioredis, Node.js client, command executed twice, command sent again after reconnect, INCR ran twice,
      counter too high, duplicate LPUSH, autoResendUnfulfilledCommands, automatic retry, connection reset`,
    zh: `ioredis, 命令执行了两次, 重连后命令重发, 客户端自动重试, 计数偏大, 重复计数, 连接被重置`,
    errors: ['Error: read ECONNRESET'],
  },
  'frozen-master': {
    en: `ioredis, Node.js client, client does not follow the failover, still connected to the old master,
      commands hang after failover, promise never resolves, half-open connection, failoverDetector, socketTimeout`,
    zh: `ioredis, 主节点假死, 主从切换后客户端没有切换, 客户端还连着旧主节点, 命令一直不返回, 半开连接`,
    errors: ["Socket timeout. Expecting data, but didn't receive any"],
  },
  'offline-queue': {
    en: `ioredis, Node.js client, offline queue, enableOfflineQueue, maxRetriesPerRequest, commandTimeout,
      requests hang while reconnecting, fallback never runs, catch is never called, fail fast`,
    zh: `ioredis, 离线队列, 重连期间请求卡住, 降级不生效, 捕获不到异常, 快速失败`,
    errors: [
      'MaxRetriesPerRequestError: Reached the max retries per request limit',
      "Stream isn't writeable and enableOfflineQueue options is false",
      '[ioredis] Unhandled error event: Error: connect ECONNREFUSED',
    ],
  },
  'subscriber-gap': {
    en: `ioredis, Node.js client, subscriber misses messages after reconnect, resubscribe, autoResubscribe,
      PUBLISH returns 0, missed notifications, XREAD from the last id`,
    zh: `ioredis, 订阅者断线重连, 重连后漏消息, 重新订阅, 订阅收不到消息, PUBLISH 返回 0`,
  },
}
