import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '看清基于 Redis 的系统如何出故障',
  lead: '每个场景都在浏览器里的 Redis 7.0 模型上运行真实的客户端代码。逐步回放故障，切换到修复方案，再通过命令行在真实的 Redis 上重跑同一段程序。',
  playground: '到演练场试试自己的命令',
  scenarios: '场景',
  variants: '方案',
}
