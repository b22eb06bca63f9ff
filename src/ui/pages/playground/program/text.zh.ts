import type { en } from './text.en.ts'

export const zh: typeof en = {
  whose: '标题、代码、断言和记录都出自程序的作者。它运行在 Faultline 的模型上，未经真实 Redis 验证。',
  senseless: '地址里有些内容对这个程序不适用',
  drop: '去掉这 {count} 项并运行',
  notRun: '程序无法运行',
  real: {
    heading: '真实 Redis 验证',
    download: '下载 {file}',
    lead: '这次运行只来自模型，页面不会在真实 Redis 上运行程序。要对比两者，请安装 `redis-server` 7，把文件保存到克隆下来的 Faultline 仓库里，然后在那里执行：',
    warning:
      '最后一条命令会以你的权限在你的机器上执行程序的代码，不受页面沙箱的保护。如果代码是别人写的，请先读一遍。',
  },
}
