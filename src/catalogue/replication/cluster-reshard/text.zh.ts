import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '在线迁移槽',
  summary:
    '客户端 A 在同一个槽的 {keys} 个键上累计点赞数；与此同时，管理员 B 把这个槽迁往另一个主节点，每 {pauseMs} 迁一个键。',
  invariant: '没有请求失败。',
  variants: {
    'naive-client': {
      name: '普通客户端',
      summary: '客户端只连着这个槽原来的主节点，把任何错误都当作失败。',
      caveat: '节点从不转发命令，只告诉客户端该去哪里，剩下的要靠客户端自己。',
    },
    'follow-redirects': {
      name: '跟随重定向',
      summary: '集群客户端收到 `ASK` 时只重定向这一条命令，收到 `MOVED` 时更新槽位表。',
      caveat:
        '每次重定向多一次往返。迁移大 key 时 `MIGRATE` 会阻塞两个主节点；多键命令的键分处两地时会收到 `TRYAGAIN`。这里的客户端断线后不会重发；ioredis 默认会重发，可能让 `INCR` 执行两次。',
    },
  },
  params: {
    keys: '槽内键数',
    moveAfterMs: '迁移开始时刻',
    pauseMs: '键之间的间隔',
    requestsPerSecond: '请求速率',
    durationMs: '持续时间',
  },
  metrics: {
    requests: '请求数',
    failedRequests: '失败的请求',
    askReplies: 'ASK 次数',
    movedReplies: 'MOVED 次数',
  },
  phrases: {
    'holds.title': '没有请求失败',
    'holds.detail': '客户端遇到 {askReplies} 次 `ASK` 和 {movedReplies} 次 `MOVED`，应用没有看到任何错误。',
    'error-reply.title': '有请求失败',
    'error-reply.detail': '{requests} 个请求中有 {failedRequests} 个失败，错误包括 `{code}`。',
    'unknown.outage':
      '有请求以 `{code}` 失败。主节点宕机或连不上时任何请求都会这样，与迁移无关。请去掉造成它的故障。',
    'unknown.missed-the-move':
      '没有哪个请求完整地访问过已迁走的键。请调大“持续时间”或调小“迁移开始时刻”，并让 A 和 B 保持运行。',
    stalled: '没有请求在迁移完成后得到新主节点的处理。',

    starts: 'B 把槽 {slot} 在目标节点上标为导入中，在 {node} 上标为迁出中。槽仍归 {node} 所有。',
    migrates: '`MIGRATE` 把 `{key}` 从 {node} 迁走。还没迁走的键仍由 {node} 处理。',
    'ask-ignored': '{node} 上没有 `{key}`，回复 `ASK`。A 把它当成了错误。',
    'ask-followed':
      '{node} 上没有 `{key}`，回复 `ASK`。A 向 {target} 先发 `ASKING` 再发命令，仅此一次，槽位表不变。',
    'hands-over': '键已全部迁完。`SETSLOT NODE` 把槽 {slot} 交给 {node}。',
    'moved-ignored': '{node} 现在对整个槽都回复 `MOVED`。A 把它当成错误，仍然只找 {node}。',
    'moved-followed': '{node} 回复 `MOVED`。A 更新槽位表，此后直接访问 {target}。',
    tally: '共 {requests} 个请求，其中 {failedRequests} 个失败。',

    'mark.failed': '{failedRequests} 个请求失败',
    'mark.migrating': '槽迁移中',
  },
}
