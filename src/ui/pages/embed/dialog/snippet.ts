import { VERSION } from '../protocol.ts'

const RESIZE_SCRIPT = `<script>
  addEventListener('message', ({ source, data }) => {
    if (data?.faultline !== ${VERSION} || data.type !== 'height') return
    for (const frame of document.querySelectorAll('iframe[data-faultline]'))
      if (frame.contentWindow === source) frame.height = data.height
  })
</script>`

interface Snippet {
  readonly url: string
  readonly title: string
  readonly heightPx: number
  readonly resizes: boolean
}

/** The HTML that a host pastes. */
export function snippetOf({ url, title, heightPx, resizes }: Snippet): string {
  // In an inert document the frame loads nothing, and the browser does the escaping.
  const frame = document.implementation.createHTMLDocument().createElement('iframe')
  frame.src = url
  frame.title = title
  frame.width = '100%'
  frame.height = String(heightPx)
  frame.loading = 'lazy'
  frame.setAttribute('style', 'border: 0')
  frame.toggleAttribute('data-faultline', resizes)
  return resizes ? `${frame.outerHTML}\n${RESIZE_SCRIPT}` : frame.outerHTML
}
