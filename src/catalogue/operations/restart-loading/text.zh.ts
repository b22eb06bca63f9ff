import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '重启后的服务器返回 LOADING',
  summary:
    '商城从从节点读数据，从节点不可用时改读主节点。从节点重启后，加载快照大约需要 {loadMs}。这里给每个键加了延迟，用来模拟很大的数据集。',
  invariant: '商城的读取不被任何服务器拒绝。',
  variants: {
    'route-at-once': {
      name: '有响应就切回',
      summary: '只要从节点有任何响应，商城就切回去，效果和端口探活一样。',
      caveat: 'Redis 先监听端口，再加载数据。数据越多，拒绝请求的时间越长。',
    },
    'wait-until-ready': {
      name: '等到 PONG 再切回',
      summary: '只有 `PING` 返回 `PONG`，商城才切回去。',
      caveat:
        '这期间所有读取都压在主节点上。快速重启或全量同步时，服务器也可能在两次读取之间开始加载，所以遇到 `LOADING` 的读取还应该换节点重试。',
    },
  },
  params: { loadMs: '加载数据所需时间' },
  metrics: { refusedReads: '被拒绝的读取', loadingMs: '加载耗时' },
  phrases: {
    'holds.title': '没有读取被拒绝',
    'holds.detail': 'redis2 加载了 {loadingMs}，没有任何读取报错。',
    'error-reply.title': '读取发到了还没就绪的服务器',
    'error-reply.detail': '{refusedReads} 次读取被拒绝，第一次的错误是 `{code}`。',
    'unknown.no-load': 'redis2 始终没有把商城的数据加载完。请去掉打断加载或让数据没能落盘的故障。',
    'unknown.no-shop':
      '加载期间商城没有一直在读取，或者有读取连不上任何服务器。请去掉挡住商城或 redis1 的故障。',
    stalled: '商城没有切回 redis2，或者部分读取没有成功。',

    'took-out': '一次读取连不上 redis2，商城改读 redis1。',
    'put-back-early': 'redis2 对 `PING` 返回 `{code}`。这也算有响应，于是商城把读取切了回去。',
    'put-back': 'redis2 对 `PING` 返回 `PONG`，商城把读取切了回去。',
    refused: '{node} 拒绝了一条 `GET`，错误是 `LOADING`。',
    loaded: 'redis2 用了 {loadingMs} 把数据加载完。',
    'not-loaded': '运行结束，redis2 对商城数据的加载被打断，或者根本没有开始。',

    'mark.refused': '{count} 次 {code}',
  },
}
