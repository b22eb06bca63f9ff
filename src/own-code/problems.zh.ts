import type { problemsEn } from './problems.en.ts'

export const problemsZh: typeof problemsEn = {
  'not-loaded': '这次运行没有保存代码。请用 `npx faultline run` 重新运行该文件。',
  'does-not-build': '{cause}',
  'missing-package':
    '从这个文件找不到“{specifier}”。如果还没安装这个包，请在它所在的项目里运行 `npm install {name}`。',
  'missing-import': '找不到“{specifier}”。请检查路径，它是相对于这个文件所在目录的。',
  'computed-import':
    '代码用运行时算出的名字加载了 {name}。请在 `import`、`import()` 或 `require()` 里直接写出路径。',
  'bad-definition': '默认导出必须是 `defineScenario` 的返回值。{cause}',
  'load-failed': '加载文件失败：{cause}',
  'load-stuck': '文件一直没有加载完：顶层的 `await` 等不到结果。',
  'writes-file':
    '代码用 {name} 写磁盘，这样每次运行都会改变下一次读到的内容。请用 `note` 记录要写的内容，或把日志输出到控制台。',
  'random-key': '代码用 {name} 生成密钥，其结果无法由种子重现。请改为加载固定的密钥。',
  'other-host':
    '代码连接了 {address}，它不是模拟的 Redis 服务器。请从 `servers` 取地址，或用 `note` 和 `sleep` 代替那个服务。',
  'past-simulation':
    '代码绕过模拟，试图通过 Node 真实的网络访问 {address}，没有发出任何数据。请通过 `net` 模块连接 Redis，其他服务用 `note` 和 `sleep` 代替。',
  'unix-socket': '代码连接了 Unix 套接字 {path}。模拟的服务器只支持 TCP，请从 `servers` 取主机和端口。',
  tls: '代码用 {name} 建立了 TLS 连接。模拟的服务器只支持明文 TCP：请把 `rediss://` 换成 `redis://`，或去掉 `tls` 选项。`REDIS_URL` 里就是这样的地址。',
  'http-call': '代码用 {name} 发起了 HTTP 请求。模拟范围只有 Redis，请用 `note` 和 `sleep` 代替那个服务。',
  listens:
    '代码用 `listen` 启动了服务器，但运行中不会有请求到达它。请只导入处理函数所在的模块，不要导入负责监听的模块，再由客户端直接调用这些函数。',
  'not-simulated': '代码用到了 {name}，它不在模拟范围内。请用 `note` 和 `sleep` 代替。',
}
