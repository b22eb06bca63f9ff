import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '订阅者重连后漏掉消息',
  summary:
    '生产者发送 {messages} 条消息，订阅者通过真实的 ioredis 接收。订阅者的连接断开，之后有 {gapMs} 连不上 Redis。',
  invariant: '订阅者收到每一条消息。',
  variants: {
    pubsub: {
      name: '发布订阅',
      summary: '使用 `PUBLISH` 和 `SUBSCRIBE`。ioredis 重连后会自动重新订阅。',
      caveat: 'Redis 不会为掉线的订阅者保留任何消息。订阅看上去恢复了正常，却没有任何提示说明漏了什么。',
    },
    stream: {
      name: '改用 Stream',
      summary: '用 `XADD` 写入，用 `XREAD` 从订阅者读到的最后一条往后读。',
      caveat:
        '不裁剪的话 Stream 会一直增长，被重发的 `XADD` 还会把消息写入两次。订阅者要想重启后接着读，就得保存最后的 ID，或者使用消费者组。',
    },
  },
  params: { gapMs: '订阅者断网时长', messages: '消息数' },
  metrics: { sent: '已发送的消息', received: '已收到的消息', missed: '彻底漏掉的消息' },
  phrases: {
    'holds.title': '所有消息都送到了',
    'holds.detail': '订阅者收到了全部 {sent} 条消息，包括它掉线期间发出的。',
    'missed.title': '有消息被漏掉了',
    'missed.detail': '{sent} 条消息里有 {missed} 条永远到不了订阅者，最早的是消息 {number}。',
    'unknown.unfinished': '{client} 没有发完所有消息。请去掉挡住它的故障。',
    'unknown.undelivered':
      '运行结束时最后的消息还没送到，也可能只是迟到。请多发几条消息，或去掉挡住订阅者的故障。',
    'unknown.no-gap': '订阅者掉线期间没有消息发出。请延长断网时间。',
    stalled: '最后一条消息没有送到订阅者。',

    unheard: '生产者发布消息 {number}。Redis 返回 0：没有人在订阅，消息也不会保留。',
    published: '生产者发布消息 {number}，Redis 不会保留它。',
    stored: '生产者把消息 {number} 写入 Stream。',
    reconnects: '订阅者的 ioredis 重新连上了。',
    'catches-up': '订阅者收到消息 {number}。',
    skips: '订阅者收到消息 {next}，而消息 {number} 再也收不到了。',

    'mark.missed': '永远收不到',
  },
}
