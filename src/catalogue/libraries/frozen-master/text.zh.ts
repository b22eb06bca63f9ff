import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '写入卡在假死的主节点上',
  summary:
    '商城通过真实的 ioredis 写入订单，由哨兵告知主节点是谁。主节点被冻结 {freezeMs}，它的连接却都没有断。',
  invariant: '写入在 {deadlineMs} 内恢复。',
  variants: {
    default: {
      name: '默认配置',
      summary: 'ioredis 只在建立连接时向哨兵询问主节点，等待回复也没有时限。',
      caveat:
        '进程崩溃会断开连接，所以用 `kill` 做的故障转移演练能通过。假死的进程不会断开任何连接，内核还照常应答 TCP 保活探测。',
    },
    'failover-detector': {
      name: '监听故障转移',
      summary:
        '设置 `failoverDetector: true` 后，ioredis 在哨兵上订阅 `+switch-master`，收到消息就重连。重连之前，它最多等 2 秒让旧连接关闭。',
      caveat:
        '它要和每个哨兵各保持一条连接，如果错过这条消息，或者哨兵无法完成故障转移，客户端仍会一直等。没收到回复的写入会被重发，所以必须是幂等的。',
    },
    'socket-timeout': {
      name: '设置套接字超时',
      summary:
        '设置 `socketTimeout` 后，如果等待回复时 {socketTimeoutMs} 内没有任何数据，ioredis 就断开连接，重新询问哨兵。',
      caveat:
        '慢命令和阻塞命令也会被它切断，比如长时间的 `BLPOP`；哨兵无法完成故障转移时，它也无济于事。没收到回复的写入会被重发，所以必须是幂等的。',
    },
  },
  params: {
    freezeMs: '主节点冻结时长',
    deadlineMs: '可接受的最长等待',
    socketTimeoutMs: '套接字超时',
    orders: '订单数',
  },
  metrics: { longestWaitMs: '写入的最长等待', written: '已写入的订单' },
  phrases: {
    'holds.title': '写入及时恢复了',
    'holds.detail': '哨兵换掉了假死的主节点，写入最多只等了 {longestWaitMs}。',
    'late.title': '写入没有及时恢复',
    'late.detail': '订单 {number} 等了 {waitedMs}，而上限是 {deadlineMs}。',
    'unknown.unfinished': '{client} 没有写完所有订单。请去掉挡住它的故障。',
    'unknown.client-frozen': '有写入超时了，但那时商城自己也被冻结着。请去掉对商城的暂停。',
    'unknown.no-failover':
      '在 redis1 冻结并卡住写入的期间，哨兵没有把它换掉。请延长冻结时间，或去掉挡住哨兵的故障。',
    stalled: '商城没有写完所有订单。',

    sent: '商城把订单 {number} 发给 {node}。',
    'hangs-up': 'ioredis 放弃了与 {node} 的连接。',
    'still-there':
      '订单 {number} 已经等了 {deadlineMs}。ioredis 还守着与 {node} 的那条连接，既没有回复，也没有报错。',
    overdue: '订单 {number} 已经等了 {deadlineMs}，仍未得到确认。',
    written: '等了 {waitedMs} 之后，{node} 确认了订单 {number}。',
    'written-old':
      '等了 {waitedMs} 之后，{node} 确认了订单 {number}。但哨兵已经把别的节点提升为主节点，这次写入并不可靠。',

    'mark.waits': '等待 {waitedMs}',
  },
}
