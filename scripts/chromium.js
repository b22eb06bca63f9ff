import which from 'which'

export const WHOLE_BROWSERS = ['chromium', 'chromium-browser', 'google-chrome']
/** The shell is the same engine with no window, tabs or address bar, which cost over a second of CPU for each test. */
const SHELL_FIRST = ['chromium-headless-shell', ...WHOLE_BROWSERS]

/** An explicit setting, then the system's Chromium. With neither, Playwright uses its own. */
export function findChromium(names = SHELL_FIRST) {
  const onPath = names.map((name) => which.sync(name, { nothrow: true }))
  return process.env.FAULTLINE_CHROMIUM ?? onPath.find(Boolean) ?? undefined
}

export function chromiumLaunchOptions(names) {
  return {
    executablePath: findChromium(names),
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
      // As a desktop browser does, and the shell does not: a sandboxed frame gets a process of its own.
      '--site-per-process',
    ],
  }
}
