import type { problemsEn } from './problems.en.ts'

export const problemsZh: typeof problemsEn = {
  'endless-turn':
    '{client} 连续计算了 {limitMs} 的 CPU 时间，其间没有等待过定时器或回复。请检查是否有死循环，或无穷的 Promise、tick 链：在它们里面，模拟时间不会前进。如果只是计算量大，请调高 `FAULTLINE_TURN_CPU_MS`。',
  'endless-timers':
    '{client} 连续执行了 {limit} 个定时器或 immediate 回调，其间没有和 Redis 通信。请检查它们是否在无穷地互相触发；如果是轮询，请拉长间隔。',
  'endless-dials':
    '{client} 连续 {limit} 次连接 Redis 都没有结果。它或它所用的库重连时几乎不等待，故障期间真实进程也会这样空转。请加上重连间隔，或缩短故障时间。',
  'too-many-turns':
    '{client} 在一次运行中执行的回调超过了 {limit} 个的上限。请检查是否有死循环，或调低 `limitMs`、减少工作量。',
  'endless-records':
    '{client} 在一次运行中的记录、临界区和连接超过了上限（{limit} 条，或 {megabytes} MB 文本）。请检查是否有死循环，或减少记录。',
  'too-much-memory':
    '{client} 运行时，内存超过了 {megabytes} MB 的上限。请检查是否有数据在无限增长。如果确实需要这么多，请调高 `FAULTLINE_MEMORY_MB` 和 `NODE_OPTIONS` 里的 `--max-old-space-size`。',
  'not-loaded': '这次运行没有保存代码。请用 `npx faultline run` 重新运行该文件。',
  'does-not-build': '代码无法编译：{cause}',
  'missing-package':
    '从这个文件找不到“{specifier}”。如果还没安装这个包，请在它所在的项目里运行 `npm install {name}`。',
  'missing-import': '找不到“{specifier}”。请检查路径，它是相对于这个文件所在目录的。',
  'computed-import':
    '代码用运行时算出的名字加载了 {name}。请在 `import`、`import()` 或 `require()` 里直接写出路径。',
  'program-import':
    '页面里的程序不能导入“{specifier}”，只能导入 {allowed}。如需其他模块，请把它保存为 {file}，再用 `npx faultline run {file}` 在 Node 中运行。',
  'program-feature':
    '页面里的程序不能使用 `{name}`。请把它保存为 {file}，再用 `npx faultline run {file}` 在 Node 中运行。',
  'no-file': '这里没有可以运行的文件：{cause}',
  'too-large': '这个文件连同它导入的 ES 模块超过了 {limit} MB 的上限。大块数据请用 `fs` 读取。',
  'native-add-on':
    '代码需要原生扩展 {name}，它无法在模拟中运行。请改用纯 JavaScript 的包，或用 `note` 和 `sleep` 代替。',
  'no-export': '{from} 没有导出“{name}”。',
  'misspelt-export': '{from} 没有导出“{name}”。是不是想写“{near}”？',
  'nested-run': '场景在运行过程中又调用了 `{name}`。请另建一个测试文件，在那里调用 `{name}`。',
  'no-definition':
    '默认导出是 {value}。请在文件末尾写 `export default defineScenario(…)`；CommonJS 则写 `module.exports = defineScenario(…)`。',
  'unknown-field': '没有 `{field}` 这个字段。这里可用的字段：{allowed}。',
  'misspelt-field': '没有 `{field}` 这个字段。是不是想写 `{near}`？',
  'bad-whole-number': '`{name}` 不能是 {value}，应为 {min} 到 {max} 之间的整数。',
  'bad-title': '`title` 应为 1 到 {limit} 个字符的文本。',
  'bad-topology':
    '`topology` 不能是 {value}。请从 `faultline` 导入并调用以下之一：`single()`、`replicas(n)`、`independent(n)`、`sentinel()` 或 `cluster()`。',
  'bad-options': '拓扑的选项不能是 {value}，应为一个对象，例如 `sentinel({ downAfterMs: 1000 })`。',
  'bad-config':
    "`{field}` 不能是 {value}。配置项的值和 redis.conf 里一样，是文本或数字，例如 `config: { appendonly: 'yes', hz: 20 }`。",
  'bad-setting': '{cause}',
  'bad-params':
    '`{field}` 不能是 {value}。参数只能是有限的数，例如 `params: { likes: 100 }`。其他值请写成常量。',
  'no-clients': '`clients` 里至少要有一个带名字的函数，例如 `clients: { A: work, B: work }`。',
  'not-function': '`{field}` 不能是 {value}，应为一个函数，Faultline 会调用它并传入上下文。',
  generator: '`{field}` 是生成器，它的函数体不会执行。请改成 `async` 函数。',
  'too-many': '`{field}` 有 {count} 项，上限是 {limit} 项。',
  'bad-name':
    '“{name}”无法写进 `--fault` 或 `--set`。名字最多 {limit} 个字符，只能包含文字、数字和 `_ . : -`，并以文字或数字开头。',
  'taken-by-clients': '客户端不能叫“{name}”，这个名字留给了服务器或 `verify`。请换一个名字。',
  'taken-by-params': '参数不能叫“{name}”，它在页面地址里另有含义。请换一个名字。',
  'taken-by-objects': '每个 JavaScript 对象都自带“{name}”。请换一个名字。',
  'real-work':
    '代码发起了真实的异步操作（{name}），它的回调取决于真实时间，运行因此无法重现。请改用同步的写法，或用 `sleep` 代替。',
  'does-not-repeat':
    '这次运行无法重现，结果不足为据。种子和故障都相同，两次运行却从这里开始不同：\n  {first}\n  {second}\n{cause}',
  'suspect-clock':
    '这像是真实时钟的读数。请从全局的 `Date` 或 `performance` 取时间，不要从文件或 `Function` 生成的代码里取。',
  'suspect-leftover':
    '之后的几次运行彼此一致，所以多半是第一次运行在进程之外（比如内置原型上）留下了状态，或者之后有文件变了。请把状态放在自己的模块里。',
  'suspect-outside':
    '每次运行都不一样，代码多半读取了进程之外的东西：不断变化的文件、内置对象上的计数器，或者真实的时钟、随机源。',
  'load-exited': '文件在加载时调用了 `process.exit`。请只导入业务逻辑所在的模块，不要导入启动程序的那个。',
  'bad-note': '`note` 的值必须能转成 JSON（{cause}）。请改用字符串或普通对象。',
  'load-failed': '加载文件失败：{cause}',
  'load-stuck':
    '模拟时间过了 {limitMs}，文件仍未加载完：顶层的 `await` 等不到结果。请把它移到客户端的函数里。',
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
