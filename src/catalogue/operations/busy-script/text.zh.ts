import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '长脚本让 Redis 返回 BUSY',
  summary:
    '任务要在 Lua 里完成 {workMs} 的工作，与此同时，商城在不断读取价格。脚本执行超过 {thresholdMs} 后，Redis 会拒绝其他客户端。这个阈值是 `busy-reply-threshold`，默认为 5 秒。',
  invariant: 'Redis 不拒绝商城的任何一次读取。',
  variants: {
    'one-script': {
      name: '一个脚本',
      summary: '任务用一条 `EVAL` 做完全部工作。',
      caveat:
        '脚本一旦写过数据就无法终止，否则会留下做了一半的结果，只有 `SHUTDOWN NOSAVE` 能提前结束它。调高阈值只会让其他客户端干等。',
    },
    batches: {
      name: '分批执行',
      summary: '每条 `EVAL` 最多做 {batchMs} 的工作，批次之间 Redis 可以处理其他请求。',
      caveat: '任务不再是原子的：别人会看到中间状态，失败后也要能接着做。读取仍要等当前这个脚本执行完。',
    },
  },
  params: {
    workMs: '总工作量',
    thresholdMs: '繁忙阈值',
    batchMs: '单个脚本的工作量',
    writesFirst: '一开始就写入',
  },
  metrics: { refusedReads: '被拒绝的读取', slowestReadMs: '最慢的读取' },
  phrases: {
    'holds.title': '没有读取被拒绝',
    'holds.detail': '任务已完成，最慢的读取耗时 {slowestReadMs}。',
    'error-reply.title': 'Redis 拒绝了商城的读取',
    'error-reply.detail': '{refusedReads} 次读取被拒绝，第一次的错误是 `{code}`。',
    'unknown.no-job': '任务没有做完。请去掉挡住任务或 redis1 的故障。',
    'unknown.no-shop':
      '任务执行期间，商城没能一直正常读取，可能错过了被拒绝的时段。请去掉影响商城、任务或 redis1 的故障。',
    stalled: '任务或商城的部分读取没有成功。',

    begins: '任务开始。脚本执行期间，Redis 不会执行其他客户端的命令。',
    busy: '脚本的执行时间超过了 {thresholdMs} 的阈值。Redis 让它继续执行，同时开始对其他客户端返回 `BUSY`。',
    refused: '商城的 `GET` 被拒绝，错误是 `BUSY`。',
    unkillable: '后台的 `SCRIPT KILL` 得到 `UNKILLABLE`：脚本已经写过数据，而 Redis 无法回滚。',
    killed: '后台的 `SCRIPT KILL` 成功，因为脚本还没有写过数据。',
    'too-late': '后台的 `SCRIPT KILL` 得到 `NOTBUSY`：脚本已经自行结束。',
    done: '任务完成，共执行 {count} 个脚本。',
    served: '商城的下一条 `GET` 得到正常回复。',

    'mark.refused': '{count} 次 {code}',
  },
}
