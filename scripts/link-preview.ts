import type { HtmlTagDescriptor, Plugin } from 'vite'

const meta = (attrs: Record<string, string>): HtmlTagDescriptor => ({ tag: 'meta', attrs, injectTo: 'head' })

function imageUrlAt(siteUrl: string): string {
  const site = URL.parse(siteUrl)
  if (!site || !['http:', 'https:'].includes(site.protocol))
    throw new Error(
      `FAULTLINE_SITE_URL is "${siteUrl}", which is not an address that starts with https:// or http://.`,
    )
  return `${site.origin}${site.pathname.replace(/\/$/, '')}/preview.png`
}

/**
 * Adds the picture of a link's preview. Its address must be absolute, so a build that is not told the site's has none.
 * There is no `og:url`: some sites would link to that, and drop the scenario after the `#`.
 */
export function linkPreview(siteUrl: string | undefined): Plugin {
  const tags = siteUrl
    ? [
        meta({ property: 'og:image', content: imageUrlAt(siteUrl) }),
        meta({ property: 'og:image:width', content: '1200' }),
        meta({ property: 'og:image:height', content: '630' }),
        meta({
          property: 'og:image:alt',
          content: 'A timeline in which a Redis failover leaves two clients holding one lock',
        }),
        meta({ name: 'twitter:card', content: 'summary_large_image' }),
      ]
    : [meta({ name: 'twitter:card', content: 'summary' })]
  return { name: 'faultline:link-preview', transformIndexHtml: () => tags }
}
