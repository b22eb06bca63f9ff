import type { en } from './text.en.ts'

export const zh: typeof en = {
  servers: '这些服务器与 Redis 默认配置的差别',
  columns: { name: '配置项', value: '当前值', stock: '默认值', reason: '原因' },
  reasons: {
    'no-snapshots': '让重启丢失哪些数据与运行了多久无关。',
    'prompt-copy': '全量同步立即开始。默认配置下，主节点会先等 5 秒，看是否还有别的从节点加入。',
    'prompt-failover': '越早判定节点失联，包含故障转移的运行就越短。',
    'prompt-retry': '选票分裂后，几秒内就能重新选举。',
    private: '每个服务器使用各自的端口和目录，且只允许本机访问。',
    proxied: '服务器之间经由代理通信，延迟和网络分区由代理制造。',
    'known-id': '让哨兵在模型和真实环境中的 ID 相同。',
    events: '哨兵的部分事件只在 `verbose` 级别才写入日志。',
    confined: '用 ACL 把脚本的命令限制在本次运行之内。',
    user: '来自你的配置。',
    scenario: '由本场景设置。',
    script: '由本脚本设置。',
  },
  only: '仅 {nodes}',
  acquainted: '哨兵一启动就已知道各从节点和其他哨兵。',
  realOnly: '真实服务器使用 C locale，另外还各自设置了以下配置项（括号内为默认值）：',
  client: '这里的客户端与你所用客户端库的差别',
  clientNotes: [
    '这里的客户端从不自动重发未收到回复的命令。如果收到回复前连接就断了，无论 Redis 是否已执行，命令都以 `IOERR` 错误结束。',
    'ioredis（5.9 和 6.2）默认会在重连后重发所有未收到回复的命令，node-redis 6.4 的哨兵客户端也是如此。如果丢的只是回复，`INCR` 或脚本就会被执行两次。node-redis 的普通客户端则直接报错。',
    '服务器没有响应时，这里的客户端不会无限等待；而命令一旦发出，这两个库默认都会一直等下去。',
  ],
  sentinelNote:
    '这里的客户端不订阅哨兵事件，所以会一直连着已被替换的主节点，直到被它断开或拒绝。ioredis 默认也是这样，旧主节点仍在运行且哨兵能连上它时会持续约 10 秒。node-redis 会订阅哨兵事件，切换后约 1 秒就连上新的主节点。',
}
