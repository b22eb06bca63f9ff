import which from 'which'

/** An explicit setting, then the system's Chromium. With neither, Playwright uses its own. */
export function findChromium() {
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].map((name) =>
    which.sync(name, { nothrow: true }),
  )
  return process.env.FAULTLINE_CHROMIUM ?? onPath.find(Boolean) ?? undefined
}

export function chromiumLaunchOptions() {
  return {
    executablePath: findChromium(),
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
    ],
  }
}
