import type { problemsEn } from './problems.en.ts'

export const problemsZh: typeof problemsEn = {
  'not-loaded': '这次运行没有保存代码。请用 `npx faultline run` 重新运行该文件。',
  'does-not-build': '{cause}',
  'bad-definition': '默认导出必须是 `defineScenario` 的返回值。{cause}',
  'load-failed': '加载文件失败：{cause}',
  'load-stuck': '文件一直没有加载完：顶层的 `await` 等不到结果。',
  'other-host':
    '代码连接了 {address}，它不是模拟的 Redis 服务器。请从 `servers` 取地址，或用 `note` 和 `sleep` 代替那个服务。',
  'not-simulated': '代码用到了 {name}，它不在模拟范围内。请用 `note` 和 `sleep` 代替。',
}
